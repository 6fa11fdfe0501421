import type { Draft, Examined } from '#game/editing';
import { oneStepEdits, type OneStepEdit, type Painting } from '#game/painting';
import { seededRandom } from '#game/random';
import { SECOND } from '#game/time';
import type { SuggestedFix } from '#protocol/editor';
import type { Level } from '../catalog/game-catalog';
import { CodedError } from '../errors';
import { gameNamed } from '../runtime/games';
import { stopIfAbandoned } from '../workers/task';
import { editingOf, examine, forecastOf, type Job } from './tasks';

const SEARCH_MS = 6 * SECOND;
/** An edit that takes much more solving than the level itself is no fix. */
const BUDGET = { times: 1.5, least: 5000 };
const PREDICTED = 18;
const SHOWN = 5;
/** A smaller fall in the score is within its noise. */
const LEAST_GAIN = 0.1;

interface Fixes {
  readonly score: number | null;
  readonly tried: number;
  readonly solvable: number;
  readonly items: SuggestedFix[];
}

interface Solved extends OneStepEdit<Draft> {
  readonly optimum: number;
  readonly examined: Examined<Level>;
}

/** Solving is quicker than predicting, so of the edits that stay solvable only the shortest of each kind are predicted. */
export function fixesTask(job: Job): Fixes {
  const { painting } = editingOf(gameNamed(job.game));
  if (!painting) {
    throw new CodedError('missing', 'no-painting', "This game's levels cannot be painted, so it has no edits to try.");
  }
  const draft = { ...job.draft, par: null };
  const original = examine({ ...job, draft });
  const score = forecastOf(job.game, original)?.score ?? null;
  if (score === null) return { score, tried: 0, solvable: 0, items: [] };

  const budget = Math.max(BUDGET.least, BUDGET.times * original.work);
  const { tried, solved } = solveEach(job, [...oneStepEdits(painting as Painting<Draft>, draft)], budget);
  const shortestFirst = solved.toSorted(
    (one, other) => one.optimum - other.optimum || one.examined.work - other.examined.work,
  );
  const easiestFirst = (fixes: (Solved & { score: number })[]): typeof fixes =>
    fixes.sort((one, other) => one.score - other.score);
  const easier = varied(shortestFirst, PREDICTED)
    .map((fix) => ({ ...fix, score: forecastOf(job.game, fix.examined)?.score ?? Infinity }))
    .filter((fix) => fix.score <= score - LEAST_GAIN);
  const items = easiestFirst(varied(easiestFirst(easier), SHOWN)).map(
    ({ label, cells, level, examined, optimum, score }) => {
      return { label, cells: [...cells], draft: level, view: examined.view, optimum, score };
    },
  );
  return { score, tried, solvable: solved.length, items };
}

/** In a shuffled order, so that a large level, whose time runs out, is tried all over. */
function solveEach(
  job: Job,
  edits: readonly OneStepEdit<Draft>[],
  budget: number,
): { tried: number; solved: Solved[] } {
  const deadline = performance.now() + SEARCH_MS;
  const solved: Solved[] = [];
  let tried = 0;
  for (const edit of seededRandom(0).shuffle(edits)) {
    if (performance.now() > deadline) break;
    stopIfAbandoned();
    const examined = examine({ ...job, draft: edit.level }, budget);
    tried += 1;
    if (examined.line) solved.push({ ...edit, optimum: examined.line.length, examined });
  }
  return { tried, solved };
}

/** The first of each kind, then the second of each, and so on. */
function varied<Fix extends { kind: string }>(fixes: readonly Fix[], count: number): Fix[] {
  const turnOf = (fix: Fix): number => fixes.filter(({ kind }) => kind === fix.kind).indexOf(fix);
  const turns = new Map(fixes.map((fix) => [fix, turnOf(fix)]));
  return fixes.toSorted((one, other) => (turns.get(one) ?? 0) - (turns.get(other) ?? 0)).slice(0, count);
}
