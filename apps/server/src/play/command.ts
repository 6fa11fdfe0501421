import type { AddressedCommand } from '#game/decide';
import type { Actor, Game } from '#game/game';
import type { Random } from '#game/random';
import type { StreamState } from '#game/stream';

export interface Sender {
  readonly actor: Actor;
  readonly commandId: string;
  /** Only simulation sets these: to date its play in the past, and to make it repeatable. */
  readonly at?: number;
  readonly random?: Random;
}

export interface Command {
  readonly sender: Sender;
  readonly game: Game;
  readonly stream: string;
  readonly digest: string;
  /** A function, since the id of a match in a career depends on the revision at which it starts. */
  addressed(state: StreamState): AddressedCommand;
}
