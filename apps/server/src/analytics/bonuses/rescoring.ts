import { share } from '#analytics/rates';
import type { Bonus, CounterRange, Fact, Naming, Scoring } from '#game/counters';
import type { Game, GameTypes } from '#game/game';
import type { Measure, Named } from '#protocol/figures';
import { counterNamed } from '../counters/counters';
import { countOf, meanOf, sumOf } from '../counters/distribution';
import { matchesWith } from '../counters/slice';
import { paysFigure, POINTS_PER_MATCH } from './sections';

type Counts = Map<number, number>;

interface Scored {
  readonly id: string;
  readonly bonus: Bonus<GameTypes>;
  /** A game has few distinct facts, so each is scored once. */
  readonly byFact: Partial<Record<Fact, number>>;
  readonly counts: Counts;
}

/** History as one set of rules scores it. Points are kept as counters are: times their scale. */
export class Rescoring {
  readonly bonuses: readonly Scored[];
  readonly totals: Counts = new Map();
  readonly scale: number;

  constructor(
    private readonly game: Game,
    private readonly scoring: Scoring<GameTypes>,
    private readonly rules: object,
  ) {
    this.scale = counterNamed(game, scoring.total).scale;
    this.bonuses = Object.entries(scoring.bonuses).map(([id, bonus]) => ({
      id,
      bonus,
      byFact: Object.create(null) as Scored['byFact'],
      counts: new Map(),
    }));
  }

  /** Counts a match, and gives what each bonus pays in it. */
  add(facts: readonly (readonly Fact[])[]): number[] {
    let total = 0;
    const paid = this.bonuses.map((scored, index) => {
      let points = 0;
      for (const fact of facts[index] ?? []) points += scored.byFact[fact] ?? this.score(scored, fact);
      scored.counts.set(points, (scored.counts.get(points) ?? 0) + 1);
      total += points;
      return points;
    });
    this.totals.set(total, (this.totals.get(total) ?? 0) + 1);
    return paid;
  }

  sums(): Record<string, number> {
    const each = this.bonuses.map(({ id, counts }) => [`${id}Points`, sumOf(counts) / this.scale] as const);
    return { bonusPoints: sumOf(this.totals) / this.scale, ...Object.fromEntries(each) };
  }

  /** Each figure of a preview, in one order whatever the rules. Stored predictions are found again by these keys. */
  figures(): { named: Named; measure: Measure }[] {
    const mean = (naming: Naming, counts: Counts): ReturnType<Rescoring['figures']>[number] => ({
      named: { ...naming, unit: 'number', of: 'matches' },
      measure: { ...meanOf(counts, this.scale), slice: matchesWith(this.scoring.total) },
    });
    return [
      ...this.bonuses.map(({ id, bonus, counts }) => {
        const paid = countOf(counts, (points) => points > 0);
        const named = { ...paysFigure(id, bonus), unit: 'share', of: 'matches' } as const;
        return { named, measure: sharePaying(this.game, bonus.met?.(this.rules), paid, countOf(counts)) };
      }),
      mean(POINTS_PER_MATCH, this.totals),
      ...this.bonuses.map(({ id, bonus, counts }) =>
        mean({ key: `points:${id}`, label: `${bonus.title} points per match` }, counts),
      ),
    ];
  }

  private score({ bonus, byFact }: Scored, fact: Fact): number {
    return (byFact[fact] = Math.round(bonus.points(fact, this.rules) * this.scale));
  }
}

/** Without `met`, no list of matches is the one behind the share, so it links to none. */
export function sharePaying(game: Game, met: CounterRange | undefined, paid: number, matches: number): Measure {
  if (!met) return share(paid, matches);
  const { counter, min, max } = met;
  const { scale } = counterNamed(game, counter);
  const slice = matchesWith(counter, Math.round(min * scale), max && Math.round(max * scale));
  return { ...share(paid, matches), slice: paid > 0 ? slice : undefined };
}
