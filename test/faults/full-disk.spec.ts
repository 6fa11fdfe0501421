import { rmSync, writeFileSync } from 'node:fs';
import { listMatches } from '#protocol/routes';
import { removeFolder, tempFolder } from '../support/api';
import { startDuel } from '../support/duel';
import { eventually } from '../support/eventually';
import { spawnServer } from '../support/process';

const DISK_MIB = 32;

it('refuses commands clearly on a full disk, and plays on when there is room', async () => {
  const data = tempFolder();
  // A small real disk that only the server sees. It needs Linux's `unshare`.
  const mount = `mount -t tmpfs -o size=${DISK_MIB}m,mode=700 tmpfs "$0" && exec "$@"`;
  const server = await spawnServer({ data, under: ['unshare', '--map-root-user', '--mount', 'sh', '-c', mount, data] });
  const filler = `/proc/${server.pid()}/root${data}/filler`;
  try {
    const duel = await startDuel(server);
    await duel.move(3);
    expect(() => writeFileSync(filler, Buffer.alloc(DISK_MIB * 2 ** 20))).toThrow('ENOSPC');

    const refusal = await duel.move(100).catch((error) => error);
    expect(refusal).toMatchObject({
      status: 507,
      code: 'store-full',
      message: expect.stringContaining('disk is full'),
    });
    expect((await server.http('POST', '/players')).body).toMatchObject({ status: 507, code: 'store-full' });
    const { seq, view } = duel.latest();
    expect(await duel.red.match(duel.id)).toMatchObject({ seq, view });
    expect((await fetch(`${server.url}/healthz`)).status).toBe(200);

    rmSync(filler);
    const last = await duel.move(300);
    expect(last.status).toBe('finished');
    expect((await duel.red.replay(duel.id)).steps).toHaveLength(last.seq + 1);
    await eventually(async () =>
      expect((await server.visitor.call(listMatches)).items).toMatchObject([{ id: duel.id, seq: last.seq }]),
    );
    expect((await server.player()).id).toEqual(expect.any(String));
  } finally {
    await server.stop();
    removeFolder(data);
  }
});
