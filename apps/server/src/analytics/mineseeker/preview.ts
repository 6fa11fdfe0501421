import { share } from '#analytics/index';
import type { Rules } from '#engines/mineseeker/rules';
import { BONUS_NAMES, BONUS_TYPES, toTenths, type BonusType } from '#engines/mineseeker/scoring';
import type { Comparison, Measure } from '#protocol/figures';
import { within } from '../filter';
import { MAX_CHANGED_SHOWN, type Preview } from '../game-analytics';
import { paysFigure, POINTS_PER_MATCH } from './bonuses';
import { meanOf, TENTHS } from './distribution';
import { scoreFacts, type Fact } from './facts';
import { countOf, pagesOf, Sample, sumOf } from './sample';
import { matchesWith } from './slices';
import { matchesMeeting } from './sweep';
import type { MineInquiry } from './tables';

/** History as one set of rules scores it. Points are in tenths. */
class Rescoring {
  /** For each bonus: what each fact earns, and how many matches have each total. */
  private readonly types;
  private readonly totals = new Map<number, number>();

  constructor(private readonly rules: Rules) {
    const scores = scoreFacts(rules);
    this.types = BONUS_TYPES.map((type) => ({
      type,
      byFact: scores.map((bonuses) => toTenths(bonuses[type] ?? 0)),
      counts: new Map<number, number>(),
    }));
  }

  /** Counts a match, and gives its points. */
  add(facts: readonly Fact[]): number {
    let total = 0;
    for (const { byFact, counts } of this.types) {
      let points = 0;
      for (const fact of facts) points += byFact[fact] ?? 0;
      counts.set(points, (counts.get(points) ?? 0) + 1);
      total += points;
    }
    this.totals.set(total, (this.totals.get(total) ?? 0) + 1);
    return total;
  }

  /** By fact: whether the other rules score it differently. */
  differences(other: Rescoring): boolean[] {
    const [first] = this.types;
    return (first?.byFact ?? []).map((_, fact) =>
      this.types.some(({ byFact }, index) => byFact[fact] !== other.types[index]?.byFact[fact]),
    );
  }

  sums(): Record<string, number> {
    const byType = this.types.map(({ type, counts }): [string, number] => [`${type}Points`, sumOf(counts) / TENTHS]);
    return { bonusPoints: sumOf(this.totals) / TENTHS, ...Object.fromEntries(byType) };
  }

  pointsPerMatch(type?: BonusType): Measure {
    return { ...meanOf(this.countsOf(type), TENTHS), slice: matchesWith('points') };
  }

  pays(type: BonusType): Measure {
    const counts = this.countsOf(type);
    const paid = countOf(counts, (points) => points > 0);
    return { ...share(paid, countOf(counts)), slice: paid > 0 ? matchesMeeting(type, this.rules) : undefined };
  }

  private countsOf(wanted?: BonusType): Map<number, number> {
    return this.types.find(({ type }) => type === wanted)?.counts ?? this.totals;
  }
}

export async function preview(inquiry: MineInquiry, candidate: Rules): Promise<Preview> {
  const [before, after] = [new Rescoring(inquiry.rules), new Rescoring(candidate)];
  const differs = before.differences(after);
  let newestChanged: Preview['changed'] = [];
  let changedMatches = 0;

  for await (const page of pagesOf(inquiry)) {
    const rows = await inquiry.db
      .selectFrom('mineseeker_facts')
      .select(['match_id', 'facts'])
      .where(within(page))
      .orderBy('started_at')
      .orderBy('match_id')
      .execute();
    for (const row of rows) {
      const facts = JSON.parse(`[${row.facts}]`) as Fact[];
      const points = { before: before.add(facts) / TENTHS, after: after.add(facts) / TENTHS };
      if (!facts.some((fact) => differs[fact])) continue;
      changedMatches += 1;
      newestChanged.push({ id: row.match_id, level: null, ...points });
    }
    newestChanged = newestChanged.slice(-MAX_CHANGED_SHOWN);
  }

  const sample = await Sample.read(inquiry);
  return {
    matches: sample.matches,
    players: sample.countPlayers(),
    changedMatches,
    before: before.sums(),
    after: after.sums(),
    figures: compare(before, after),
    assumption: null,
    changed: newestChanged.reverse(),
    changedLabel: 'Bonus points',
  };
}

/** Those that the change moves come first. */
function compare(before: Rescoring, after: Rescoring): Comparison[] {
  const figure = (
    naming: Pick<Comparison, 'key' | 'label' | 'unit'>,
    measure: (scoring: Rescoring) => Measure,
  ): Comparison => ({ ...naming, of: 'matches', exact: true, before: measure(before), after: measure(after) });

  const shares = BONUS_TYPES.map((type) => figure({ ...paysFigure(type), unit: 'share' }, (each) => each.pays(type)));
  const means = BONUS_TYPES.map((type) =>
    figure({ key: `points:${type}`, label: `${BONUS_NAMES[type]} points per match`, unit: 'number' }, (each) =>
      each.pointsPerMatch(type),
    ),
  );
  const total = figure({ ...POINTS_PER_MATCH, unit: 'number' }, (each) => each.pointsPerMatch());
  const moved = (comparison: Comparison): boolean => comparison.before.value !== comparison.after.value;
  return [...shares, total, ...means].sort((a, b) => Number(moved(b)) - Number(moved(a)));
}
