import type { Append } from '#game/append';
import type { Game } from '#game/game';
import { emptyStream, foldAppend, type StreamState } from '#game/stream';

const REMEMBERED_COMMANDS = 256;
/** Counted apart, since a device may send an upload again after days of other play. */
const REMEMBERED_UPLOADS = 1000;

/** By `receiptKey`, the revision at which a command's append starts. */
type Receipts = readonly (readonly [key: string, revision: number])[];

export interface StreamSnapshot {
  readonly state: StreamState;
  /** Of the latest commands. */
  readonly receipts: Receipts;
  /** Of the latest attempts that were played offline; left out when there are none. */
  readonly uploads?: Receipts;
}

export function receiptKey(actorId: string, commandId: string): string {
  return `${actorId} ${commandId}`;
}

function remember(receipts: Map<string, number>, most: number, { actor, commandId, revision }: Append): void {
  receipts.set(receiptKey(actor, commandId), revision);
  if (receipts.size > most) receipts.delete(receipts.keys().next().value ?? '');
}

/** A stream in memory: its fold, and its latest commands. It holds only what the store has committed. */
export class OpenStream {
  state: StreamState;
  /** The revision of the last snapshot. */
  savedRevision: number;
  private readonly receipts: Map<string, number>;
  private uploads: Map<string, number> | undefined;

  constructor(
    readonly game: Game,
    readonly name: string,
    snapshot: StreamSnapshot | null,
  ) {
    this.state = snapshot?.state ?? emptyStream(game);
    this.savedRevision = this.state.revision;
    this.receipts = new Map(snapshot?.receipts);
    this.uploads = snapshot?.uploads && new Map(snapshot.uploads);
  }

  /** `after` saves the fold when the caller has it already. */
  add(append: Append, after: StreamState = foldAppend(this.game, this.state, append)): void {
    this.state = after;
    remember(this.receipts, REMEMBERED_COMMANDS, append);
    if (append.events[0]?.step?.claimedAt === undefined) return;
    remember((this.uploads ??= new Map<string, number>()), REMEMBERED_UPLOADS, append);
  }

  /** Where the command's append starts, if it has been accepted. */
  receipt(actorId: string, commandId: string): number | undefined {
    const key = receiptKey(actorId, commandId);
    return this.receipts.get(key) ?? this.uploads?.get(key);
  }

  snapshot(): StreamSnapshot {
    return { state: this.state, receipts: [...this.receipts], uploads: this.uploads && [...this.uploads] };
  }
}
