import type { Append } from '#game/append';
import type { Game } from '#game/game';
import { emptyStream, foldAppend, type StreamState } from '#game/stream';

const REMEMBERED_COMMANDS = 256;

export interface StreamSnapshot {
  readonly state: StreamState;
  /** For each of the latest commands, by `receiptKey`, the revision at which its append starts. */
  readonly receipts: readonly (readonly [key: string, revision: number])[];
}

export function receiptKey(actorId: string, commandId: string): string {
  return `${actorId} ${commandId}`;
}

/** A stream in memory: its fold, and its latest commands. It holds only what the store has committed. */
export class OpenStream {
  state: StreamState;
  /** The revision of the last snapshot. */
  savedRevision: number;
  private readonly receipts: Map<string, number>;

  constructor(
    readonly game: Game,
    readonly name: string,
    snapshot: StreamSnapshot | null,
  ) {
    this.state = snapshot?.state ?? emptyStream(game);
    this.savedRevision = this.state.revision;
    this.receipts = new Map(snapshot?.receipts);
  }

  /** `after` saves the fold when the caller has it already. */
  add(append: Append, after: StreamState = foldAppend(this.game, this.state, append)): void {
    this.state = after;
    this.receipts.set(receiptKey(append.actor, append.commandId), append.revision);
    if (this.receipts.size > REMEMBERED_COMMANDS) this.receipts.delete(this.receipts.keys().next().value ?? '');
  }

  /** Where the command's append starts, if it has been accepted. */
  receipt(actorId: string, commandId: string): number | undefined {
    return this.receipts.get(receiptKey(actorId, commandId));
  }

  snapshot(): StreamSnapshot {
    return { state: this.state, receipts: [...this.receipts] };
  }
}
