import { seededRandom } from '#game/random';
import { firstCovered } from '../support/duel';
import { kibitz, spawnServer } from '../support/process';
import { openSocket } from '../support/socket';

const ROUNDS = Number(process.env.KILL_ROUNDS ?? 100);
const TABLES = 12;

it(`loses and doubles nothing acknowledged in ${ROUNDS} rounds of kill -9 under load`, async () => {
  const random = seededRandom(9);
  const server = await spawnServer();
  const players = { red: await server.player(), blue: await server.player() };
  const acknowledged = new Map<string, Map<number, unknown>>();
  const commandsTaken = new Map<string, number>();
  let serial = 0;

  /** A command that was in flight at a kill is sent again, under the same id, in the next round. */
  const tables = Array.from({ length: TABLES }, () => ({ id: '', latest: null as any, pending: null as any }));
  const nextFrame = ({ id, latest }: (typeof tables)[number]) => {
    const commandId = String(++serial);
    if (!latest || latest.status === 'finished')
      return ['red', 'start', { options: { game: 'mineseeker', commandId } }];
    const command =
      latest.status === 'waiting' ? { type: 'join' } : { type: 'reveal', ...firstCovered(latest.view.board) };
    return [latest.view.turn ?? 'blue', 'command', { matchId: id, command: { commandId, ...command } }];
  };

  async function play(killAfter: number | null) {
    const sockets = {
      red: await openSocket(server.url, players.red.token),
      blue: await openSocket(server.url, players.blue.token),
    };
    const gone = Promise.all([sockets.red.closed, sockets.blue.closed]).then(() => null);
    let answers = 0;
    await Promise.all(
      tables.map(async (table) => {
        while (killAfter !== null || table.pending) {
          const [side, event, data] = (table.pending ??= nextFrame(table));
          const answer = await Promise.race([sockets[side].ask(event, data), gone]);
          if (!answer) return;
          expect(answer.error).toBeUndefined();
          Object.assign(table, { id: answer.result.id ?? table.id, latest: answer.result, pending: null });
          acknowledged.set(
            table.id,
            (acknowledged.get(table.id) ?? new Map()).set(answer.result.seq, answer.result.view),
          );
          commandsTaken.set(table.id, (commandsTaken.get(table.id) ?? 0) + 1);
          if (++answers === killAfter) void server.kill();
        }
      }),
    );
    Object.values(sockets).forEach((socket) => socket.close());
  }

  try {
    for (let round = 0; round < ROUNDS; round++) {
      await play(1 + random.below(400));
      await server.restart();
    }
    await play(null);

    expect(acknowledged.size).toBeGreaterThanOrEqual(Math.min(TABLES, ROUNDS));
    for (const [id, views] of acknowledged) {
      const { steps } = await server.visitor.replay(id);
      expect([id, steps.length]).toEqual([id, commandsTaken.get(id)]);
      expect(steps.map(({ view }) => view)).toEqual([...views.values()]);
    }
    expect(await server.kill('SIGTERM')).toBe(0);
    expect(await kibitz(['verify', '--data', server.data])).toMatchObject({ code: 0 });
  } finally {
    await server.stop();
  }
});
