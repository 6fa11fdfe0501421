import type { AddressedCommand, Decision, Stamp } from '#game/decide';
import type { Actor, Context, Game, GameTypes } from '#game/game';
import type { Random } from '#game/random';
import type { Result } from '#game/refusal';
import type { StreamState } from '#game/stream';
import type { Offered } from '../catalog/arms';

export interface Sender {
  readonly actor: Actor;
  readonly commandId: string;
  /** Only simulation sets these: to date its play in the past, and to make it repeatable. */
  readonly at?: number;
  readonly random?: Random;
  /** Only a playtest of a draft sets this: what it plays by, in place of what is published. */
  readonly offered?: Offered;
}

export interface Command {
  readonly sender: Sender;
  readonly game: Game;
  readonly stream: string;
  readonly digest: string;
  /** A function, since the id of a match in a career depends on the revision at which it starts. */
  addressed(state: StreamState): AddressedCommand;
  /** For a start that brings its moves with it: decides all of the steps, where `decide` would decide one. */
  decideSteps?(state: StreamState, context: Context<GameTypes>, stamp: Stamp): Promise<Result<Decision>>;
}
