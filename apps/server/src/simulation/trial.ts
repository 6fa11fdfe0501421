import type { Game, GameTypes, Published } from '#engines/core/game';
import { seededRandom } from '#engines/core/random';
import { Table } from '#engines/core/table';
import { playParties, type Run } from './parties';

export type Measures = Record<string, number>;

/** Plays a run in memory, storing nothing, and gives the game's measures averaged over its matches. */
export async function tryRules(
  game: Game,
  run: Run,
  published: Published<GameTypes>,
  onPartyDone: (matches: number) => void,
): Promise<Measures> {
  const totals = new Map<string, number>();
  let matches = 0;
  let table: Table<GameTypes> | undefined;

  await playParties(game, run, {
    published,
    atOnce: 1,
    seating() {
      table = undefined;
      return (actor, clock, seed) => (table ??= new Table(game, published, seededRandom(seed))).seat(actor, clock);
    },
    onPartyDone() {
      const ids = new Set(table?.log.flatMap(({ events }) => events.flatMap(({ step }) => step?.matchId ?? [])));
      for (const id of ids) {
        const last = table?.steps(id).at(-1);
        if (!last) continue;
        const measures = { movesPerMatch: last.seq, ...game.simulation?.measure?.(last.state) };
        for (const [name, value] of Object.entries(measures)) totals.set(name, (totals.get(name) ?? 0) + value);
      }
      matches += ids.size;
      onPartyDone(ids.size);
    },
  });
  return { matches, ...Object.fromEntries([...totals].map(([name, total]) => [name, total / matches])) };
}
