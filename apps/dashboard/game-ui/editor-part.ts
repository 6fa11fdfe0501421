import type { ComponentType, ReactNode } from 'react';
import type { Draft } from '#game/editing';
import type { Painting } from '#game/painting';

/** Changes some of a draft's fields. Edits in a row that name the same `step` are undone together. */
export type Edit = (changes: Draft | ((draft: Draft) => Draft), step?: string) => void;

export interface DraftProps {
  readonly draft: Draft;
  readonly edit: Edit;
}

/** A move of the solution, or one that loses. */
export interface TriedMove {
  readonly move: object;
  readonly before: unknown;
  readonly after: unknown;
  readonly loses: boolean;
}

export interface CanvasProps {
  readonly view: unknown;
  /** Shown in place of `view`. */
  readonly tried?: TriedMove;
  /** Goes exactly over the board's cells. It must look like a board by itself inside `[data-plain]`. */
  readonly cover?: ReactNode;
}

/** What a kind of game adds to the level editor. */
export interface EditorPart {
  /** The fields that say which level a draft is. */
  readonly identity: readonly string[];
  readonly Canvas: ComponentType<CanvasProps>;
  /** The form for what is not painted, but for the par. */
  readonly Fields: ComponentType<DraftProps>;
  readonly painting?: Painting;
  /** The fewest and the most cells along a side of a painted grid. */
  readonly sides?: { readonly min: number; readonly max: number };
  readonly Swatch?: ComponentType<{ brush: string }>;
  /** The fields of a blank level. Without it, the painted grid is cleared. */
  readonly blank?: Draft;
  readonly describeMove?: (tried: TriedMove) => string;
}
