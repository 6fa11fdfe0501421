import { median } from '#analytics/quantiles';
import { faulty, type Draft, type Examined, type LevelEditing } from '#game/editing';
import type { Game, GameTypes } from '#game/game';
import type { Forecast } from '#game/levels';
import { oneStepEdits, type Painting } from '#game/painting';
import type { SuggestedFix } from '#protocol/editor';
import type { Level } from '../catalog/game-catalog';
import { CodedError } from '../errors';
import { describeThrow } from '../loader/load-error';
import { gameNamed, sourceOf } from '../runtime/games';
import { stopIfAbandoned } from '../workers/task';

const LEVELS_COMPARED = 5;
const FIXES = { tried: 1500, predicted: 18, shown: 5 };
/** All the searches for one level's fixes take no more than this many times the work of solving it, or of a small one. */
const FIX_WORK = { times: 150, least: 5000 };

/** The optimum and the par in force of each published level that has both. */
export type Pars = readonly (readonly [optimum: number, par: number])[];

export interface Job {
  readonly game: string;
  readonly draft: Draft;
  readonly published: readonly Level[];
  readonly pars: Pars;
}

export function editingOf(game: Game): LevelEditing<GameTypes> {
  const editing = game.levels?.editing;
  if (!editing) throw new CodedError('missing', 'no-editor', `${game.title} has no levels that can be edited here.`);
  return editing;
}

/** Nobody has played the draft, so the best guide is how generous the game is with levels of its length. */
export function suggestPar(pars: Pars, optimum: number): number {
  const nearest = pars.toSorted(([one], [other]) => Math.abs(one - optimum) - Math.abs(other - optimum));
  const ratio = median(nearest.slice(0, LEVELS_COMPARED).map(([least, par]) => par / least)) ?? 1;
  return Math.max(optimum, Math.round(optimum * ratio));
}

function examine({ game: id, draft, published, pars }: Job, quick = false): Examined<Level> {
  const game = gameNamed(id);
  const examining = {
    published,
    quick,
    checkpoint: stopIfAbandoned,
    suggestPar: (optimum: number) => suggestPar(pars, optimum),
  };
  try {
    return editingOf(game).examine(draft, examining);
  } catch (error) {
    // A half-drawn level is just what a studio's schema may have forgotten to refuse.
    if (error instanceof CodedError || !sourceOf(game)) throw error;
    return faulty('invalid', `The game threw on this level. ${describeThrow(error)}`);
  }
}

function forecastOf(game: string, { complete }: Examined<Level>): Forecast | null {
  return complete && (gameNamed(game).levels?.predict?.(complete.level, stopIfAbandoned) ?? null);
}

export function examineTask(job: Job & { predict: boolean }): Examined<Level> & { forecast: Forecast | null } {
  const examined = examine(job);
  return { ...examined, forecast: job.predict ? forecastOf(job.game, examined) : null };
}

interface Fixes {
  readonly score: number | null;
  readonly tried: number;
  readonly solvable: number;
  readonly items: SuggestedFix[];
}

/** Solving is quick and predicting is not, so only a spread of the edits that solve no harder is predicted. */
export function fixesTask(job: Job): Fixes {
  const { painting } = editingOf(gameNamed(job.game));
  if (!painting)
    throw new CodedError('missing', 'no-painting', "This game's levels cannot be painted, so it has no edits to try.");
  const draft = { ...job.draft, par: null };
  const original = examine({ ...job, draft });
  const score = forecastOf(job.game, original)?.score ?? null;
  const solved = [];
  let [tried, workLeft] = [0, FIX_WORK.times * Math.max(FIX_WORK.least, original.work)];
  for (const { label, cells, level } of oneStepEdits(painting as Painting<Draft>, draft)) {
    if (score === null || tried >= FIXES.tried || workLeft <= 0) break;
    stopIfAbandoned();
    const examined = examine({ ...job, draft: level }, true);
    tried += 1;
    workLeft -= examined.work;
    if (examined.line && examined.complete)
      solved.push({ label, cells: [...cells], draft: level, optimum: examined.line.length, examined });
  }
  const promising = solved
    .filter(({ optimum }) => optimum <= (original.line?.length ?? Infinity))
    .sort((one, other) => one.optimum - other.optimum || one.examined.work - other.examined.work);
  const easier = spread(promising, FIXES.predicted)
    .map(({ examined, ...fix }) => ({
      ...fix,
      view: examined.view,
      score: forecastOf(job.game, examined)?.score ?? Infinity,
    }))
    .filter((fix) => fix.score < (score ?? 0))
    .sort((one, other) => one.score - other.score);
  return { score, tried, solvable: solved.length, items: spread(easier, FIXES.shown) };
}

/** At even steps from the first. */
function spread<Item>(items: readonly Item[], count: number): Item[] {
  const step = Math.max(1, items.length / count);
  return Array.from({ length: Math.min(count, items.length) }, (_, index) => items[Math.floor(index * step)] as Item);
}
