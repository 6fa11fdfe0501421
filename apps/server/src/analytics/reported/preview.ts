import type { LevelCard } from '#game/attempts';
import { parsUnder } from '#game/rules';
import { firstAttemptsOf, type AttemptContext } from '../difficulty/difficulty';
import { attemptsWhere, moveCounts, threeStarLimit } from '../par/move-counts';
import { threeStarRates } from '../par/preview';
import { MAX_CHANGED_SHOWN, type ChangedMatch, type PartPreview } from '../part';

/** A publication stores them, in one append. */
const MAX_FIGURES = 500;

/** Reported attempts won no stars here, so a preview counts the first attempts that are within par. */
export async function previewReportedPars(context: AttemptContext, candidate: object): Promise<PartPreview> {
  const limitUnder = (rules: object): ((card: LevelCard) => number) => {
    const parOf = parsUnder(context.game, rules);
    return (card) => threeStarLimit(parOf(card));
  };
  const [before, after] = [limitUnder(context.rules), limitUnder(candidate)];
  const countsOf = await moveCounts(context);
  const totals = { matches: 0, changedMatches: 0, before: 0, after: 0 };
  const changed: ChangedMatch[] = [];
  for (const card of context.levels) {
    const within = (limit: number): number =>
      attemptsWhere(countsOf(card).known, (moves) => moves !== null && moves <= limit);
    const [was, becomes] = [within(before(card)), within(after(card))];
    totals.matches += attemptsWhere(countsOf(card).known, () => true);
    totals.changedMatches += Math.abs(becomes - was);
    totals.before += was;
    totals.after += becomes;
    if (was === becomes || changed.length === MAX_CHANGED_SHOWN) continue;
    const rows = await firstAttemptsOf({ ...context, levels: [card] })
      .select('match_id')
      .where('solved', '=', 1)
      .where('moves', '>', Math.min(before(card), after(card)))
      .where('moves', '<=', Math.max(before(card), after(card)))
      .orderBy('player_id')
      .limit(MAX_CHANGED_SHOWN - changed.length)
      .execute();
    const change = { level: card.level, before: Number(was > becomes), after: Number(becomes > was) };
    changed.push(...rows.map(({ match_id: id }) => ({ id, ...change })));
  }
  const { players } = await firstAttemptsOf(context)
    .select(({ fn }) => fn.count<number>('player_id').distinct().as('players'))
    .executeTakeFirstOrThrow();
  return {
    figures: (await threeStarRates(context, candidate)).slice(0, MAX_FIGURES),
    rescored: {
      ...totals,
      players,
      before: { threeStars: totals.before },
      after: { threeStars: totals.after },
      changed,
      changedLabel: 'Within par',
      changedIds: () => changed.map(({ id }) => id),
    },
  };
}
