import type { Fact, Scoring } from '#game/counters';
import type { GameTypes } from '#game/game';
import type { Comparison } from '#protocol/figures';
import type { CounterContext } from '../counters/counters';
import { countOf } from '../counters/distribution';
import { pagesOf, readSample } from '../counters/sample';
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
      // A match pays the bonus exactly when its most favourable fact does.
      const { counts, scale } = sample.series(bonus.met(context.rules).counter);
      const curve = values.map((threshold) => {
        const rules = { ...context.rules, [rule]: threshold };
        const paid = countOf(counts, (fact) => bonus.points(fact / scale, rules) > 0);
        return { threshold, ...sharePaying(context.game, bonus.met(rules), paid, sample.matches) };
      });
      const { label } = paysFigure(id, bonus);
      return { label, unit: 'share', of: 'matches', players: sample.size().players, assumption: null, curve };
    },
  };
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
