import type { Game } from '#game/game';
import { bonusPart } from '../analytics/bonuses/part';
import { counterBonuses } from '../analytics/counters/sections';
import { counterSlice } from '../analytics/counters/slice';
import type { AttemptContext } from '../analytics/difficulty/difficulty';
import { firstAttemptSlice } from '../analytics/difficulty/first-attempt-slice';
import { parConcerns } from '../analytics/par/advice';
import { movesChart } from '../analytics/par/moves-chart';
import { observeStars, previewStars } from '../analytics/par/preview';
import type { ParContext } from '../analytics/par/results';
import { starBonuses, starsSlice } from '../analytics/par/stars';
import type { AnalyticsPart, Preview } from '../analytics/part';
import type { QueryContext } from '../analytics/question';
import { previewReportedPars } from '../analytics/reported/preview';
import { leaversSlice } from '../analytics/retention/leavers';
import { activeSlice, returnedSlice } from '../analytics/retention/slices';
import { CodedError } from '../errors';
import { extensionOf } from '../games/extensions';

const advice: AnalyticsPart<AttemptContext> = {
  slices: [],
  levelCharts: async (context, card) => [await movesChart(context, card)],
  concerns: parConcerns,
};

const parPart: AnalyticsPart<ParContext> = {
  ...(advice as AnalyticsPart<ParContext>),
  slices: [starsSlice],
  bonuses: starBonuses,
  preview: previewStars,
  observe: observeStars,
};

/** What a game's declarations give it, and then its own code. Each part knows its own tables. */
export function partsOf(game: Game): AnalyticsPart[] {
  const parts = [
    { slices: [returnedSlice, activeSlice] },
    game.attempts && { slices: [firstAttemptSlice, leaversSlice] },
    game.par && (game.reported ? { ...advice, preview: previewReportedPars } : parPart),
    game.scoring && bonusPart(game.scoring),
    game.counters && { slices: [counterSlice], bonuses: counterBonuses },
    extensionOf(game)?.analytics,
  ];
  return parts.filter((part) => part !== undefined) as AnalyticsPart[];
}

/** Asks each part in turn, since they share one connection. */
export async function askParts<Schema, Answer>(
  { game }: QueryContext<Schema>,
  ask: (part: AnalyticsPart<QueryContext<Schema>>) => Promise<Answer | null> | undefined,
): Promise<Answer[]> {
  const answers: Answer[] = [];
  for (const part of partsOf(game)) {
    const answer = await ask(part as unknown as AnalyticsPart<QueryContext<Schema>>);
    if (answer) answers.push(answer);
  }
  return answers;
}

export function noAnalytics({ id }: Game): CodedError {
  return new CodedError('missing', 'no-analytics', `There are no analytics for ${id}.`);
}

/** Scores the same play by the current rules and by a candidate. */
export async function previewOf<Schema>(context: QueryContext<Schema>, candidate: object): Promise<Preview> {
  const previews = await askParts(context, (part) => part.preview?.(context, candidate));
  const all = previews.flatMap(({ rescored }) => rescored ?? []);
  const [most, next] = all.toSorted((one, other) => other.changedMatches - one.changedMatches);
  if (!most) throw noAnalytics(context.game);
  const changedIds = new Set<string>();
  if (next?.changedMatches) for (const part of all) for (const id of await part.changedIds()) changedIds.add(id);
  const totals = (side: 'before' | 'after'): Preview['before'] =>
    Object.fromEntries(all.flatMap((part) => Object.entries(part[side])));
  return {
    matches: most.matches,
    players: most.players,
    changedMatches: changedIds.size || most.changedMatches,
    before: totals('before'),
    after: totals('after'),
    figures: [
      ...previews.flatMap(({ figures }) => figures),
      ...previews.flatMap(({ minorFigures = [] }) => minorFigures),
    ],
    assumption: previews.flatMap(({ assumption }) => assumption ?? []).join(' ') || null,
    changed: most.changed,
    changedLabel: most.changedLabel,
  };
}
