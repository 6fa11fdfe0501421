import type { Append } from '#engines/core/append';
import type { Game } from '#engines/core/game';
import { emptyStream, foldAppend, type StreamState } from '#engines/core/stream';

const REMEMBERED_COMMANDS = 256;

/** Where an accepted command's append starts, and what the command was. */
type Receipt = readonly [revision: number, digest: string];

export interface StreamSnapshot {
  readonly state: StreamState;
  readonly receipts: readonly (readonly [string, Receipt])[];
}

/** A stream in memory: its fold, and its latest commands. It holds only what the store has committed. */
export class OpenStream {
  state: StreamState;
  /** The revision of the last snapshot. */
  savedRevision: number;
  private readonly receipts: Map<string, Receipt>;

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
    this.receipts.set(`${append.actor} ${append.commandId}`, [append.revision, append.digest]);
    if (this.receipts.size > REMEMBERED_COMMANDS) this.receipts.delete(this.receipts.keys().next().value ?? '');
  }

  receipt(actorId: string, commandId: string): Receipt | undefined {
    return this.receipts.get(`${actorId} ${commandId}`);
  }

  snapshot(): StreamSnapshot {
    return { state: this.state, receipts: [...this.receipts] };
  }
}
