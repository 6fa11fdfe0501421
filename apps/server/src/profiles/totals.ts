import type { Kysely } from 'kysely';
import type { Game } from '#game/game';
import type { GameProfile } from '#protocol/leaderboards';
import { endsPlay } from '../analytics/counters/counters';
import type { Projection } from '../projections/projection';
import { table, type Tables } from '../projections/table';
import { memoised } from '../runtime/memoised';

/** A player's sum and best of each counter that is kept by seat, times its scale. */
export const playerTotals = table(
  'player_totals',
  { player_id: 'text', game: 'text', counter: 'text', sum: 'int', max: 'int' },
  { key: ['player_id', 'game', 'counter'], merge: { sum: 'sum', max: 'max' } },
);

const seatCounters = memoised(({ counters = {} }: Game) =>
  Object.entries(counters).flatMap(([name, counter]) => ('ofSeat' in counter ? [[name, counter] as const] : [])),
);

export const totalsProjection: Projection = {
  name: 'totals',
  version: 1,
  serves: (game) => seatCounters(game).length > 0,
  tables: [playerTotals],
  onStep(step, rows) {
    if (!endsPlay(step)) return;
    const { game, after } = step;
    for (const [seat, playerId] of game.summary(after).players.entries()) {
      for (const [name, counter] of seatCounters(game)) {
        const value = Math.round(counter.ofSeat(after, seat) * (counter.scale ?? 1));
        if (value > 0)
          rows.put(playerTotals, { player_id: playerId, game: game.id, counter: name, sum: value, max: value });
      }
    }
  },
};

export async function totalsOf(
  db: Kysely<Tables<typeof playerTotals>>,
  game: Game,
  playerId: string,
): Promise<GameProfile['totals']> {
  const own = db.selectFrom('player_totals').selectAll().where('player_id', '=', playerId);
  const rows = await own.where('game', '=', game.id).execute();
  return seatCounters(game).map(([key, { label, combine = 'sum', scale = 1 }]) => {
    return { key, label, value: (rows.find(({ counter }) => counter === key)?.[combine] ?? 0) / scale };
  });
}
