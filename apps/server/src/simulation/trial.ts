import { clusteredMean, clusteredShare } from '#analytics/rates';
import type { Game, GameTypes, Published } from '#game/game';
import { InMemoryGame } from '#game/in-memory';
import { seededRandom } from '#game/random';
import type { TrialMeasures } from '#protocol/simulations';
import { playParties, type Run } from './parties';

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
): Promise<TrialMeasures> {
  const parties: PartySums[] = [];
  const isShare = new Map<string, boolean>();
  let table: InMemoryGame<GameTypes> | undefined;

  await playParties(game, run, {
    published: () => published,
    atOnce: 1,
    seating() {
      table = undefined;
      return (actor, clock, seed) =>
        (table ??= new InMemoryGame(game, published, seededRandom(seed))).seat(actor, clock);
    },
    onPartyDone() {
      const ids = new Set(table?.log.flatMap(({ events }) => events.flatMap(({ step }) => step?.matchId ?? [])));
      const sums = new Map<string, number>();
      for (const id of ids) {
        const last = table?.steps(id).at(-1);
        if (!last) continue;
        const measures: Record<string, number | boolean> = {
          movesPerMatch: last.seq,
          ...game.simulation?.measure?.(last.state),
        };
        for (const [name, value] of Object.entries(measures)) {
          sums.set(name, (sums.get(name) ?? 0) + Number(value));
          isShare.set(name, typeof value === 'boolean');
        }
      }
      parties.push({ matches: ids.size, sums });
      onPartyDone(ids.size);
    },
  });
  const average = (name: string, share: boolean): TrialMeasures[string] => {
    const each = parties.map(({ matches, sums }) => ({ sum: sums.get(name) ?? 0, count: matches }));
    if (!share) return { unit: 'number', ...clusteredMean(each) };
    return { unit: 'share', ...clusteredShare(each.map(({ sum, count }) => ({ successes: sum, trials: count }))) };
  };
  return Object.fromEntries(
    [...isShare].map(([name, share]) => [name, { ...average(name, share), players: run.players }]),
  );
}
