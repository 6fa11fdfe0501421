import { clusteredMean, clusteredShare } from '#analytics/rates';
import type { Game, GameTypes, Published } from '#game/game';
import { seededRandom } from '#game/random';
import { Table } from '#game/table';
import type { Measure } from '#protocol/figures';
import { playParties, type Run } from './parties';

export type Measures = Record<string, Measure>;

/** What one party's matches add up to. A party's matches are alike, so an interval counts parties. */
interface PartySums {
  readonly matches: number;
  readonly sums: ReadonlyMap<string, number>;
}

/** Plays a run in memory, storing nothing, and gives the game's measures averaged over its matches. */
export async function tryRules(
  game: Game,
  run: Run,
  published: Published<GameTypes>,
  onPartyDone: (matches: number) => void,
): Promise<Measures> {
  const parties: PartySums[] = [];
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
      const sums = new Map<string, number>();
      for (const id of ids) {
        const last = table?.steps(id).at(-1);
        if (!last) continue;
        const measures = { movesPerMatch: last.seq, ...game.simulation?.measure?.(last.state) };
        for (const [name, value] of Object.entries(measures)) sums.set(name, (sums.get(name) ?? 0) + value);
      }
      parties.push({ matches: ids.size, sums });
      onPartyDone(ids.size);
    },
  });
  const names = new Set(parties.flatMap(({ sums }) => [...sums.keys()]));
  return Object.fromEntries([...names].map((name) => [name, { ...average(name, parties), players: run.players }]));
}

function average(name: string, parties: readonly PartySums[]): Measure {
  if (name.endsWith('Share')) {
    return clusteredShare(parties.map(({ matches, sums }) => ({ successes: sums.get(name) ?? 0, trials: matches })));
  }
  return clusteredMean(parties.map(({ matches, sums }) => ({ sum: sums.get(name) ?? 0, count: matches })));
}
