import type { Bonus, Fact, Scoring } from '#game/counters';
import type { GameTypes } from '#game/game';
import type { Comparison } from '#protocol/figures';
import type { CounterContext } from '../counters/counters';
import { countOf } from '../counters/distribution';
import { pagesOf, readSample, type Sample } from '../counters/sample';
import { within } from '../filter';
import { unpack } from '../packed';
import { MAX_CHANGED_SHOWN, type AnalyticsPart, type ChangedMatch, type PartPreview } from '../part';
import { Rescoring, sharePaying } from './rescoring';
import { bonusSections, paysFigure } from './sections';

export function bonusPart(scoring: Scoring<GameTypes>): AnalyticsPart<CounterContext> {
  return {
    slices: [],
    poolsVersions: true,
    async bonuses(context) {
      const sample = await readSample(context);
      return { sections: bonusSections(sample, scoring), sample: sample.size() };
    },
    preview: (context, candidate) => preview(context, scoring, candidate),
    async observe(context) {
      const played = new Rescoring(context.game, scoring, context.rules);
      await forEachMatch(context, (facts) => played.add(facts));
      return Object.fromEntries(played.figures().map(({ named, measure }) => [named.key, measure]));
    },
    async sweep(context, rule, values) {
      const [id, bonus] = Object.entries(scoring.bonuses).find(([, { threshold }]) => threshold === rule) ?? [];
      if (id === undefined || !bonus) return null;
      const sample = await readSample(context);
      const candidates = values.map((threshold) => ({ ...context.rules, [rule]: threshold }));
      const paying = await matchesPaying(context, sample, bonus, candidates);
      const curve = values.map((threshold, index) => {
        const met = bonus.met?.(candidates[index] ?? {});
        return { threshold, ...sharePaying(context.game, met, paying[index] ?? 0, sample.matches) };
      });
      const { label } = paysFigure(id, bonus);
      return { label, unit: 'share', of: 'matches', players: sample.size().players, assumption: null, curve };
    },
  };
}

/** How many matches pay the bonus under each of the candidate rules. */
async function matchesPaying(
  context: CounterContext,
  sample: Sample,
  bonus: Bonus<GameTypes>,
  candidates: readonly object[],
): Promise<number[]> {
  if (bonus.met) {
    // A match pays the bonus exactly when its most favourable fact does.
    const { counts, scale } = sample.series(bonus.met(context.rules).counter);
    return candidates.map((rules) => countOf(counts, (fact) => bonus.points(fact / scale, rules) > 0));
  }
  const index = Object.values(context.game.scoring?.bonuses ?? {}).indexOf(bonus);
  const [known, matches] = [new Map<Fact, boolean[]>(), candidates.map(() => 0)];
  const paysUnderEach = (fact: Fact): boolean[] => {
    const pays = known.get(fact) ?? candidates.map((rules) => bonus.points(fact, rules) > 0);
    known.set(fact, pays);
    return pays;
  };
  await forEachMatch(context, (facts) => {
    const pays = [...new Set(facts[index])].map(paysUnderEach);
    for (const [at, count] of matches.entries()) if (pays.some((each) => each[at])) matches[at] = count + 1;
  });
  return matches;
}

/** The oldest first. */
async function forEachMatch(
  context: CounterContext,
  visit: (facts: Fact[][], match: { id: string; level: string }) => void,
): Promise<void> {
  for await (const page of pagesOf(context)) {
    const rows = await context.db
      .selectFrom('match_facts')
      .select(['match_id as id', 'level', 'facts'])
      .where('game', '=', context.game.id)
      .where(within(page))
      .orderBy('started_at')
      .orderBy('match_id')
      .execute();
    for (const row of rows) visit(unpack(row.facts), row);
  }
}

async function preview(context: CounterContext, scoring: Scoring<GameTypes>, candidate: object): Promise<PartPreview> {
  const { game, rules } = context;
  const [before, after] = [new Rescoring(game, scoring, rules), new Rescoring(game, scoring, candidate)];
  const totalOf = (paid: number[]): number => paid.reduce((sum, points) => sum + points, 0) / before.scale;
  const changed: ChangedMatch[] = [];
  await forEachMatch(context, (facts, { id, level }) => {
    const [was, is] = [before.add(facts), after.add(facts)];
    if (was.some((points, bonus) => points !== is[bonus]))
      changed.push({ id, level: level || null, before: totalOf(was), after: totalOf(is) });
  });
  const candidates = after.figures();
  const moved = (figure: Comparison): number => Number(figure.before.value !== figure.after.value);
  return {
    figures: before
      .figures()
      .map(({ named, measure }, index) => ({
        ...named,
        exact: true,
        before: measure,
        after: candidates[index]?.measure ?? measure,
      }))
      .sort((one, other) => moved(other) - moved(one)),
    rescored: {
      ...(await readSample(context)).size(),
      changedMatches: changed.length,
      before: before.sums(),
      after: after.sums(),
      changed: changed.slice(-MAX_CHANGED_SHOWN).reverse(),
      changedLabel: 'Bonus points',
      changedIds: () => changed.map(({ id }) => id),
    },
  };
}
