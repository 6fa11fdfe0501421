import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { DAY } from '#game/time';
import { Peers } from '../../apps/server/src/live/peers';
import { Watches } from '../../apps/server/src/live/watches';
import { Streams } from '../../apps/server/src/play/streams';
import { ManualClock } from '../support/clock';
import { eventually } from '../support/eventually';
import { startTestServer } from '../support/server';
import { openSocket } from '../support/socket';

const MATCHES = 10_000;
const PER_SOCKET = 250;

function heapAfterCollection() {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
  return process.memoryUsage().heapUsed;
}

it(`is back at its bounds after ${MATCHES} finished or abandoned matches`, async () => {
  const clock = new ManualClock();
  const server = await startTestServer({ clock });
  const tokens = [(await server.player()).token, (await server.player()).token];
  const scheduled = async () =>
    /kibitz_scheduled_matches (\d+)/.exec(await (await fetch(`${server.url}/metrics`)).text())![1];

  /** Half are resigned. The players walk away from the others without even unwatching. */
  async function play(matches: number) {
    for (let played = 0; played < matches; played += PER_SOCKET) {
      const [red, blue] = await Promise.all(tokens.map((token) => openSocket(server.url, token)));
      const duel = async (_: unknown, index: number) => {
        const { id: matchId } = (await red!.ask('start', { options: { game: 'mineseeker' } })).result;
        await red!.ask('watch', { matchId });
        for (const type of index % 2 ? ['join'] : ['join', 'resign']) {
          expect((await blue!.ask('command', { matchId, command: { commandId: type, type } })).error).toBeUndefined();
        }
      };
      await Promise.all(Array.from({ length: PER_SOCKET }, duel));
      [red, blue].forEach((socket) => socket!.close());
    }
  }

  async function letThemLapse() {
    const heapAtPeak = heapAfterCollection();
    clock.advance(8 * DAY);
    await eventually(async () => expect(await scheduled()).toBe('0'), 300_000);
    await eventually(() => expect(server.app.get(Peers).all.size).toBe(0));
    return heapAtPeak;
  }

  try {
    await play(PER_SOCKET * 2);
    await letThemLapse();
    const [timersBefore, heapBefore] = [clock.pendingTimers, heapAfterCollection()];

    await play(MATCHES);
    expect(await scheduled()).toBe(String(MATCHES / 2));
    const heapAtPeak = await letThemLapse();

    expect(clock.pendingTimers).toBe(timersBefore);
    expect(server.app.get(Watches).watchedMatches()).toEqual([]);
    expect(server.app.get(Streams).cached).toBe(0);
    expect(heapAfterCollection() - heapBefore).toBeLessThan((heapAtPeak - heapBefore) / 4);
  } finally {
    await server.stop();
  }
});
