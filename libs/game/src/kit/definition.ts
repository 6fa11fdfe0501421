import type { z } from 'zod';
import type { Random } from '../random';

// What an author writes for either kit. The type parameters are inferred, and never written out.

/** Zod schemas by name, each with a `.default()`. `.describe()` explains one in the rules editor. */
export type RuleShape = Record<string, z.ZodDefault>;
export type Values<Shape extends RuleShape> = { readonly [Name in keyof Shape]: z.output<Shape[Name]> };

export type FactShape = Record<string, z.ZodObject>;
/** The fields of an undeclared fact are taken for numbers, which is what most bonuses count. */
type Fields<Facts extends FactShape, Name extends keyof Facts> = string extends keyof Facts
  ? Record<string, number>
  : z.output<Facts[Name]>;

type InputOf<Schema> = Schema extends z.ZodType ? z.output<Schema> : unknown;

export type MoveIn<Name extends string, Inputs> = {
  [Each in Name]: { readonly type: Each } & (Each extends keyof Inputs ? InputOf<Inputs[Each]> : unknown);
}[Name];

/** Nothing is of this type. It keeps TypeScript from widening `'push'` to `string` before it knows the moves' names. */
interface KeepLiterals {
  readonly [field: string]: '' | 0 | boolean;
  readonly 'the name and input of a declared move': never;
}
type Literal<Move> = NoInfer<Move> | KeepLiterals;

export interface MoveContext<Facts extends FactShape = FactShape> {
  /** Who is moving, from 0. Always 0 in a puzzle. */
  readonly seat: number;
  /** The only source of chance that a game may use. */
  readonly random: Random;
  /** Records a fact, for bonuses, counters and achievements. Name it like an event: `BoxPushed`. */
  readonly emit: <Name extends keyof Facts & string>(
    fact: Name,
    fields?: string extends keyof Facts ? object : z.output<Facts[Name]>,
  ) => void;
  /** Ends the move, and tells the player why it is not allowed. Write `return refuse('…')`. */
  readonly refuse: (reason: string) => never;
}

export interface MoveRule<State, Input, Facts extends FactShape> {
  /** A `z.object`. Leave it out for a move that has no input. */
  readonly input?: Input;
  /** Gives the next state, and leaves this one as it is. */
  readonly play: (state: State, input: InputOf<Input>, context: MoveContext<Facts>) => State;
}

export type BonusRule<Facts extends FactShape, Scoring extends RuleShape> = {
  [Name in keyof Facts & string]: {
    /** The fact that it prices. */
    readonly on: Name;
    readonly title?: string;
    /** A whole number from 0. It sees only the fact and the scoring rules, so a preview of new rules is exact. */
    readonly points: (fact: Fields<Facts, Name>, rules: Values<Scoring>) => number;
    /** The whole-number scoring rule that decides whether it pays, to be swept on the Thresholds page. */
    readonly threshold?: keyof Scoring & string;
  };
}[keyof Facts & string];

export interface AchievementRule<Facts extends FactShape> {
  readonly title: string;
  readonly description: string;
  /** A fact, or `win` for a match won or a level solved. Facts count when their match ends. */
  readonly on: (keyof Facts & string) | 'win';
  /** How many wins it takes, or how many of the fact in one match. One unless given. */
  readonly times?: number;
}

export interface Definition<
  Id extends string,
  State,
  Name extends string,
  Inputs,
  Drawn,
  Facts extends FactShape,
  Scoring extends RuleShape,
> {
  /** Lower-case letters and digits, starting with a letter. It is stored, so it can never change. */
  readonly id: Id;
  /** The name that players see. */
  readonly title: string;
  /** One sentence for players. */
  readonly description?: string;
  /** The path of a module whose default export is a `Board`. Without one, a generic screen shows the view. */
  readonly board?: string;

  /** By name. A player sends one as `{ type: name, ...input }`. */
  readonly moves: Record<Name, unknown> & {
    readonly [Each in keyof Inputs]: MoveRule<NoInfer<State>, Inputs[Each], NoInfer<Facts>>;
  };
  /** Every move that the seat may make; any other is refused. Gives buttons, bots, simulated players and a solver. */
  readonly legalMoves?: (state: NoInfer<State>, seat: number) => readonly Literal<MoveIn<Name, Inputs>>[];
  /** How a bot or a skilled simulated player chooses, in a game where Kibitz cannot search ahead for them. */
  readonly bot?: (
    view: NoInfer<Drawn>,
    moves: readonly NoInfer<MoveIn<Name, Inputs>>[],
    random: Random,
  ) => Literal<MoveIn<Name, Inputs>> | undefined;
  /** With a `view`, moves and facts are secret, except those named here. */
  readonly public?: readonly NoInfer<Name | (keyof Facts & string)>[];

  /** Each fact's fields. Optional: it gives `emit` and bonuses their types. */
  readonly facts?: Facts;
  /** Rules that designers tune, and only bonuses read. */
  readonly scoring?: Scoring;
  /** By name: what a fact is worth in points. */
  readonly bonuses?: Readonly<Record<string, BonusRule<NoInfer<Facts>, NoInfer<Scoring>>>>;
  /** Numbers to chart: the name of a fact to count, or a function of a match's last state. Whole, and from 0. */
  readonly counters?: Readonly<
    Record<string, NoInfer<keyof Facts & string> | ((state: NoInfer<State>, seat: number) => number)>
  >;
  /** By name: goals that show on a player's profile. */
  readonly achievements?: Readonly<Record<string, AchievementRule<NoInfer<Facts>>>>;

  /** 1 unless given. Raise it when the state's shape changes, or what a view, a counter or a solution comes to. */
  readonly version?: number;
  /** Lifts a stored state from `version` to the next one. */
  readonly migrate?: (state: never, version: number) => unknown;
}

/** A definition as the kits read it, with the author's types forgotten. */
export type AnyDefinition = Omit<
  Definition<string, unknown, string, Record<string, z.ZodObject>, unknown, FactShape, RuleShape>,
  'legalMoves' | 'bot'
> & {
  readonly legalMoves?: (state: unknown, seat: number) => readonly { readonly type: string }[];
  readonly bot?: (view: unknown, moves: readonly { type: string }[], random: Random) => { type: string } | undefined;
};
