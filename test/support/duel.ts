import { bothHaveMoved } from '#engines/mineseeker/view';
import type { TestPlayer } from './api';

interface Host {
  player(name?: string): Promise<TestPlayer>;
}

export function firstCovered(board: readonly string[]) {
  const cell = board.join('').indexOf('.');
  return { row: cell >> 4, col: cell & 15 };
}

/** A started Mine-Seeker match between two players, who click the first covered cell when asked to move. */
export async function startDuel(host: Host, { players = [] as TestPlayer[], options = {} } = {}) {
  const red = players[0] ?? (await host.player());
  const blue = players[1] ?? (await host.player());
  const match = await red.start('mineseeker', options);
  let latest = await blue.send(match, { type: 'join' });
  const duel = {
    id: match.id,
    game: match.game,
    red,
    blue,
    latest: () => latest,
    mover: () => (latest.view.turn === 'red' ? red : blue),
    waiter: () => (latest.view.turn === 'red' ? blue : red),
    nextMove: () => ({ type: 'reveal' as const, ...firstCovered(latest.view.board) }),
    async move(times = 1) {
      for (let made = 0; made < times && latest.status === 'playing'; made++) {
        latest = await duel.mover().send(match, duel.nextMove());
      }
      return latest;
    },
    async refresh() {
      latest = { ...(await red.match<'mineseeker'>(match.id)), events: [] };
      return latest;
    },
  };
  return duel;
}

/** The shortest match that is rated: both move, and the loser resigns. Gives its id. */
export async function beat(host: Host, winner: TestPlayer, loser: TestPlayer) {
  const duel = await startDuel(host, { players: [winner, loser] });
  while (!bothHaveMoved(duel.latest().view)) await duel.move();
  await loser.send(duel, { type: 'resign' });
  return duel.id;
}
