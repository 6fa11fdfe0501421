import { z } from 'zod';
import { rule, whole } from '../../rules';
import { KIT_LIMITS } from '../limits';
import type { AnyMove } from '../shapes';

/** A level as it is published and stored. */
export interface Level {
  readonly id: string;
  readonly title: string;
  readonly group: string;
  /** Levels are played in the natural order of this: their file's name, and their place in it. Null comes last. */
  readonly place: string | null;
  /** The fields of the game's own schema, as the file gave them. */
  readonly fields: Readonly<Record<string, unknown>>;
  /** Attempts are grouped by it. It changes with `fields`, and when new code proves another optimum. */
  readonly fingerprint: string;
  /** The file's own. */
  readonly par: number | null;
  /** A shortest one, where the solver has found it. */
  readonly solution: readonly AnyMove[] | null;
}

export interface Library {
  /** In the order of play. */
  readonly levels: readonly Level[];
  readonly groups: readonly string[];
  readonly withdrawn: readonly Level[];
}

export const naturally = new Intl.Collator('en', { numeric: true }).compare;

export function indexLevels(given: readonly Level[], withdrawn: readonly Level[] = []): Library {
  const levels = given.toSorted(
    (one, other) =>
      Number(one.place === null) - Number(other.place === null) ||
      naturally(one.place ?? '', other.place ?? '') ||
      naturally(one.id, other.id),
  );
  return { levels, groups: [...new Set(levels.map(({ group }) => group))], withdrawn };
}

export function idOf(given: string): string {
  return given.trim().toLowerCase();
}

export const PUZZLE_RULES = {
  par: rule(
    z.record(z.string(), whole(1, KIT_LIMITS.movesPerMatch)),
    {},
    'score',
    'The most moves that earn three stars, by level. It overrides the level file.',
  ),
  twoStarSlack: rule(whole(0, 100), 2, 'score', 'Moves over par that still earn two stars.'),
};

export interface PuzzleRules {
  readonly par: Readonly<Record<string, number>>;
  readonly twoStarSlack: number;
}

export function optimumOf({ solution }: Pick<Level, 'solution'>): number | null {
  return solution?.length ?? null;
}

export function ownPar(level: Level): number | null {
  return level.par ?? optimumOf(level);
}

export function parOf(level: Level, { par }: PuzzleRules): number | null {
  return (Object.hasOwn(par, level.id) ? par[level.id] : undefined) ?? ownPar(level);
}
