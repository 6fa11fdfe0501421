import type { Forecast } from '#game/levels';
import type { Level } from '../catalog/game-catalog';
import { describeThrow } from '../loader/load-error';
import { gameNamed } from '../runtime/games';
import { stopIfAbandoned } from '../workers/task';

/** After this long a job starts no further level, so that other work gets its turn in the lane. */
const TURN_MS = 250;

export interface Forecasted {
  readonly forecast: Forecast | null;
  /** What the game's code threw. */
  readonly fault?: string;
}

/** A game that throws at a position which the solver never met costs only that level its score. */
export function forecastLevel(game: string, level: Level): Forecasted {
  try {
    return { forecast: gameNamed(game).levels?.predict?.(level, stopIfAbandoned) ?? null };
  } catch (error) {
    stopIfAbandoned();
    return { forecast: null, fault: describeThrow(error) };
  }
}

/** For as many of the levels as one turn allows, from the first, and for one at least. */
export function forecastLevels({ game, levels }: { game: string; levels: readonly Level[] }): Forecasted[] {
  const [done, end]: [Forecasted[], number] = [[], performance.now() + TURN_MS];
  for (const level of levels) {
    done.push(forecastLevel(game, level));
    if (performance.now() >= end) break;
  }
  return done;
}
