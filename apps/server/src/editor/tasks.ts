import { median } from '#analytics/quantiles';
import { faulty, type Draft, type Examined, type LevelEditing } from '#game/editing';
import type { Game, GameTypes } from '#game/game';
import type { Forecast } from '#game/levels';
import type { Level } from '../catalog/game-catalog';
import { CodedError } from '../errors';
import { describeThrow } from '../loader/load-error';
import { forecastLevel } from '../predictions/forecast-levels';
import { gameNamed, sourceOf } from '../runtime/games';
import { stopIfAbandoned } from '../workers/task';

const LEVELS_COMPARED = 5;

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

export function examine({ game: id, draft, published, pars }: Job, budget?: number): Examined<Level> {
  const game = gameNamed(id);
  const examining = {
    published,
    budget,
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

export function forecastOf(game: string, { complete }: Examined<Level>): Forecast | null {
  return complete && forecastLevel(game, complete.level).forecast;
}

export function examineTask(job: Job & { predict: boolean }): Examined<Level> & { forecast: Forecast | null } {
  const examined = examine(job);
  return { ...examined, forecast: job.predict ? forecastOf(job.game, examined) : null };
}
