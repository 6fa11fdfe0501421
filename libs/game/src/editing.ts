import type { z } from 'zod';
import type { GameTypes } from './game-types';
import type { Painting } from './painting';
import { refuse, type Refusal, type Result } from './refusal';

/** Called often during long work. It throws once nobody waits for the answer. */
export type Checkpoint = () => void;

/** A level that is being edited, as its file would hold it. With no `par`, it gets the suggested one. */
export type Draft = Readonly<Record<string, unknown>>;

/** `unproven`: the game has chance or secrets, so no search can tell. */
export const DRAFT_VERDICTS = ['invalid', 'solvable', 'unsolvable', 'over-budget', 'unproven'] as const;
export type DraftVerdict = (typeof DRAFT_VERDICTS)[number];

/** A move, and what the board draws after it. */
export interface ShownMove {
  readonly move: object;
  readonly view: unknown;
}

export interface FirstMoves {
  readonly count: number;
  /** Those after which the level cannot be solved. */
  readonly losing: readonly ShownMove[];
  /** How many the budget left unjudged. */
  readonly unknown: number;
}

export interface Examined<Level> {
  readonly verdict: DraftVerdict;
  /** Why it cannot be published. */
  readonly fault: string | null;
  readonly notes: readonly string[];
  /** Null when it has a fault. */
  readonly complete: { readonly level: Level; readonly draft: Draft } | null;
  /** What the board draws at the start; null if the draft is invalid. */
  readonly view: unknown;
  /** A shortest solution. */
  readonly line: readonly ShownMove[] | null;
  readonly firstMoves: FirstMoves | null;
  /** How much of its budget the search took. */
  readonly work: number;
}

export interface Examining<Level> {
  readonly published: readonly Level[];
  /** For one draft of many: the most `work` that it may take. Its first moves are then not judged. */
  readonly budget?: number;
  readonly checkpoint: Checkpoint;
  suggestPar(optimum: number): number;
}

/** What the dashboard's editor needs of a game's levels. */
export interface LevelEditing<T extends GameTypes> {
  /** The game's own fields of a draft, for a form. */
  readonly fields?: z.ZodType;
  readonly painting?: Painting;
  draftOf(level: T['level']): Draft;
  /** A new level like this one, at the end of the game or of its group. `taken` includes withdrawn levels. */
  copyOf(level: T['level'], taken: readonly T['level'][]): Draft;
  /** Runs in a worker, after every edit. */
  examine(draft: Draft, examining: Examining<T['level']>): Examined<T['level']>;
  /** The levels that must change for all to be played in this order. No id changes. */
  reorder?(library: T['library'], ordered: readonly T['level'][]): Result<readonly T['level'][]>;
}

/** The name of a file that came with none. */
export const UNNAMED_FILE = 'the upload';

export function faulty(verdict: DraftVerdict, fault: string): Examined<never> {
  const nothing = { notes: [], complete: null, view: null, line: null, firstMoves: null, work: 0 };
  return { verdict, fault: withoutFileName(fault), ...nothing };
}

export function withoutFileName(message: string): string {
  return message.replace(new RegExp(`^${UNNAMED_FILE}(, level \\d+)?: `, 'gm'), '');
}

export function belowOptimum(par: number, optimum: number): string | null {
  return par < optimum ? `par: ${par} is below the optimum of ${optimum}, so nobody could make it.` : null;
}

/** `judge` searches from a move's result within a budget, which all the moves share. */
export function judgeFirstMoves<Next extends ShownMove>(
  moves: readonly Next[],
  budget: number,
  judge: (next: Next, budget: number) => { readonly lost: boolean | null; readonly work: number },
): FirstMoves {
  let left = budget;
  const verdicts = moves.map((next, index) => {
    const { lost, work } = judge(next, Math.max(1, Math.floor(left / (moves.length - index))));
    left -= work;
    return lost;
  });
  return {
    count: moves.length,
    losing: moves.filter((_, index) => verdicts[index]).map(({ move, view }) => ({ move, view })),
    unknown: verdicts.filter((lost) => lost === null).length,
  };
}

/** A level that left its group would split it in two. */
export function refuseRegrouping<Level>(
  before: readonly Level[],
  after: readonly Level[],
  groupOf: (level: Level) => string,
): Refusal | null {
  const strayed = after.find((level, index) => groupOf(level) !== groupOf(before[index] as Level));
  if (strayed === undefined) return null;
  return refuse(
    'invalid-order',
    `Levels move only within ${groupOf(strayed)}. To take one out of it, edit that level.`,
    'invalid',
  );
}
