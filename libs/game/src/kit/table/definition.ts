import type { Random } from '../../random';
import type { AnyDefinition, Definition, FactShape, RuleShape, Values } from '../definition';

/** Seats count from 0. Team-mates share the best placing among them. */
export type TableResult =
  /** None is a draw. */
  | { readonly winners: readonly number[] }
  /** One for each seat. The highest is first, and equals tie. */
  | { readonly scores: readonly number[] }
  /** One for each seat. The lowest is first, and equals tie. */
  | { readonly placings: readonly number[] };

interface TableParts<State, Drawn, Rules extends RuleShape> {
  /** From 2 to 8. */
  readonly seats: number | { readonly min: number; readonly max: number };
  /** How many teams there are. Seats alternate between them, and a table must divide evenly. */
  readonly teams?: number;
  /** The limit on each move where a table sets none. A quick match has 60 seconds unless this is given. */
  readonly turnSeconds?: number;
  /** Rules of play that designers tune. A match gets them once, in `setup`. */
  readonly rules?: Rules;
  /** The state in which a match begins. A state is plain JSON. */
  readonly setup: (table: {
    readonly seats: number;
    readonly random: Random;
    readonly rules: Values<NoInfer<Rules>>;
  }) => State;
  /** The seat that may move now, or all those that may. */
  readonly turn: (state: NoInfer<State>) => number | readonly number[];
  /** Null or undefined while play goes on. */
  readonly result: (state: NoInfer<State>) => TableResult | null | undefined;
  /** All that leaves the server for one seat, or with `null` for a spectator. Without it, everyone sees the state. */
  readonly view?: (state: NoInfer<State>, context: { readonly seat: number | null; readonly ended: boolean }) => Drawn;
}

export interface TableDefinition<
  Id extends string,
  State,
  Name extends string,
  Inputs,
  Drawn,
  Facts extends FactShape,
  Scoring extends RuleShape,
  Rules extends RuleShape,
>
  extends Definition<Id, State, Name, Inputs, Drawn, Facts, Scoring>, TableParts<State, Drawn, Rules> {}

export type AnyTable = AnyDefinition & TableParts<unknown, unknown, RuleShape>;
