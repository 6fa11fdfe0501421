import type { z } from 'zod';
import type { Painting } from '../../painting';
import type { Random } from '../../random';
import type { AnyDefinition, Definition, FactShape, RuleShape } from '../definition';

/** What any level may give, beside the fields of the game's schema. */
export interface LevelHeading {
  /** By default its file's name, or its place in a list from 1. Players' progress refers to it. */
  readonly id?: string;
  /** By default "Level" and its id. */
  readonly title?: string;
  /** Its pack or world. By default its file's folder. */
  readonly group?: string;
  /** The most moves that earn three stars. By default the solver's optimum. */
  readonly par?: number;
}

interface PuzzleParts<Level extends z.ZodObject, State, Drawn> {
  /** The fields of a level. */
  readonly level: Level;
  /** The levels in order, or the path of a folder of JSON files. `./levels` unless given. */
  readonly levels?: string | readonly NoInfer<LevelHeading & z.input<Level>>[];
  /** The state in which a level begins. A state is plain JSON. */
  readonly setup: (level: z.output<Level>, context: { readonly random: Random }) => State;
  /** Ends the attempt as won. */
  readonly solved: (state: NoInfer<State>) => boolean;
  /** Ends the attempt as lost. */
  readonly failed?: (state: NoInfer<State>) => boolean;
  /** All that leaves the server, for a puzzle that hides something. */
  readonly view?: (state: NoInfer<State>, context: { readonly ended: boolean }) => Drawn;
  /** Never more than the moves still needed, and `Infinity` for a lost position. It makes the solver much faster. */
  readonly lowerBound?: (state: NoInfer<State>) => number;
  /** Lets designers paint levels in the editor, and gives suggested fixes. */
  readonly painting?: Painting<NoInfer<z.input<Level>>, NoInfer<Drawn>>;
  /** On, unless there is a `view`. A move that drew at random is never taken back. */
  readonly undo?: boolean;
  /** Whether attempts may be played offline and uploaded. On, but never with a `view` or for a level with chance. */
  readonly offline?: boolean;
}

export interface PuzzleDefinition<
  Id extends string,
  Level extends z.ZodObject,
  State,
  Name extends string,
  Inputs,
  Drawn,
  Facts extends FactShape,
  Scoring extends RuleShape,
>
  extends Definition<Id, State, Name, Inputs, Drawn, Facts, Scoring>, PuzzleParts<Level, State, Drawn> {}

export type AnyPuzzle = AnyDefinition & PuzzleParts<z.ZodObject, unknown, unknown>;
