import { join } from 'node:path';
import { DESIGNER_TOKEN } from '../support/api';
import { project } from '../support/config';
import { eventually } from '../support/eventually';
import { kibitz, spawnServer, type SpawnedServer } from '../support/process';
import { add, countdown, race, take } from '../support/studio-games';
import { clusterOf, type Cluster } from './support/cluster';
import { startPostgres, type Postgres } from './support/postgres';

const studio = project(['./race.ts', './countdown.ts'], {
  'race.ts': race("board: './board.ts'"),
  'board.ts': 'export default () => ({ update() {} });',
  'countdown.ts': countdown(),
  'levels/a.json': '{"from": 4}',
});

let postgres: Postgres, cluster: Cluster, one: SpawnedServer, other: SpawnedServer;

const get = async (server: SpawnedServer, path: string) =>
  (await server.http('GET', path, { token: DESIGNER_TOKEN })).body;

beforeAll(async () => {
  postgres = await startPostgres();
  const url = await postgres.newDatabase();
  cluster = clusterOf({ KIBITZ_STORE_URL: url, KIBITZ_DATABASE_URL: url, KIBITZ_CONFIG: studio.config });
  [one, other] = await cluster.start('api', 'api', 'projector');
});

afterAll(async () => {
  await cluster?.stop();
  await postgres?.remove();
});

describe("a studio's games on PostgreSQL, with two replicas", () => {
  it('get their levels once, and their boards at one address', async () => {
    const types = (await cluster.log()).flatMap(({ events }) => events.map(({ event }) => event.type));
    expect(types.filter((type) => type === 'LevelsPublished')).toHaveLength(1);
    const { board } = (await get(one, '/server')).games[0];
    expect((await fetch(other.url + board.script)).status).toBe(200);
  });

  it('pair strangers across replicas, and list and replay the match on both', async () => {
    const players: any[] = [await one.player(), await other.player()];
    const match = await players[0].start('race', { opponent: 'anyone' });
    expect(await players[1].start('race', { opponent: 'anyone' })).toMatchObject({ id: match.id, status: 'playing' });
    const first = (await players[0].moves(match)).length > 0 ? 0 : 1;
    for (let turn = 0; turn < 5; turn++) await players[(first + turn) % 2].send(match, add(2));

    const replay = await get(one, `/matches/${match.id}/replay`);
    expect(replay).toMatchObject({ outcome: 'won', winnerId: players[first].id });
    expect(await get(other, `/matches/${match.id}/replay`)).toEqual(replay);
    await eventually(async () =>
      expect((await get(other, '/matches?game=race')).items).toMatchObject([{ id: match.id, status: 'finished' }]),
    );
  });

  it('have a bot answer each move once', async () => {
    const player: any = await one.player();
    const match = await player.start('race', { opponent: 'bot' });
    await eventually(async () => {
      if ((await player.moves(match)).length > 0) await player.send(match, add(2));
      expect((await player.match(match.id)).status).toBe('finished');
    });
    const movers = (await player.replay(match.id)).steps.slice(1).map(({ playerId }) => playerId);
    expect(movers.filter((id, step) => id === movers[step - 1])).toEqual([]);
  });

  it('carry an attempt from one replica to the other, then grade it and chart it', async () => {
    const player: any = await one.player();
    const match = await player.start('countdown', { level: 'a' });
    await player.send(match, take(1));
    const elsewhere: any = other.client(player.token);
    await elsewhere.send(match, take(1));
    expect((await player.send(match, take(2))).view).toMatchObject({ outcome: 'solved', moves: 3, par: 2 });
    expect((await get(other, `/matches/${match.id}/analysis`)).players).toMatchObject([{ optimum: 2, wasted: 1 }]);
    await eventually(async () =>
      expect((await get(one, '/analytics/countdown/difficulty')).items).toMatchObject([{ level: 'a', cleared: 1 }]),
    );
  });

  it('take simulated players, and end with read models that equal a rebuild', async () => {
    expect(await cluster.command('simulate', '--players', '6', '--seed', '1')).toMatchObject({ code: 0 });
    await cluster.expectReadModelsToEqualRebuild();
  });

  it('give the same lists, replays and charts on SQLite, after an export and an import', async () => {
    const file = join(studio.folder, 'backup.jsonl');
    await cluster.command('export', file);
    await kibitz(['import', file, '--data', studio.data]);
    await kibitz(['rebuild'], { cwd: studio.folder });
    const shown = async (server: SpawnedServer) => {
      const { items } = await get(server, '/matches?status=finished');
      return {
        items,
        replays: await Promise.all(items.map(({ id }) => get(server, `/matches/${id}/replay`))),
        difficulty: (await get(server, '/analytics/countdown/difficulty?population=simulated')).items,
        ratings: (await get(server, '/leaderboards/race')).items,
      };
    };
    const single = await spawnServer({ config: studio.config, data: studio.data });
    try {
      const expected = await shown(one);
      expect(new Set(expected.replays.map(({ game }) => game))).toEqual(new Set(['race', 'countdown']));
      expect(await shown(single)).toEqual(expected);
    } finally {
      await single.stop();
    }
  });
});
