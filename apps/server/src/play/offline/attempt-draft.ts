import type { RecordedEvent } from '#game/append';
import { decide, type AddressedCommand, type Decision, type Stamp } from '#game/decide';
import type { Context, Game, GameTypes } from '#game/game';
import { watchDraws } from '#game/random';
import { accept, refuse, type Result } from '#game/refusal';
import type { StreamState } from '#game/stream';
import { CodedError } from '../../errors';
import { MAX_APPEND_BYTES } from '../../store/event-store';
import { bytesOf } from '../../store/packed';

export const HAS_CHANCE = refuse(
  'not-offline',
  'This level leaves something to chance, so it can only be played online.',
  'invalid',
);

/** An attempt whose steps are decided one by one, as they would be online, and then stored as one append. */
export class AttemptDraft {
  private readonly context: Context<GameTypes>;
  private readonly drew: () => boolean;
  private readonly events: RecordedEvent[] = [];
  private bytes = 0;
  private last: Decision;

  constructor(
    private readonly game: Game,
    private readonly stream: StreamState,
    context: Context<GameTypes>,
    private readonly stamp: Stamp,
  ) {
    const { random, drew } = watchDraws(context.random);
    this.context = { ...context, random, offline: true };
    this.drew = drew;
    // The rules are shown no open attempt, since a start would end it.
    this.last = { append: null, after: { ...stream, open: {} }, match: null };
  }

  get finished(): boolean {
    const { match } = this.last;
    return match !== null && this.game.status(match.state) === 'finished';
  }

  /** Gives the rules' verdict on the step. It throws when the attempt as a whole cannot be taken. */
  add(addressed: AddressedCommand, claimedAt: number | null): Result<unknown> {
    const decision = decide(this.game, this.last.after, addressed, this.context, this.stamp);
    if (this.drew()) throw CodedError.from(HAS_CHANCE);
    if (!decision.ok || !decision.value.append) return decision;
    const { append } = decision.value;
    const events = append.events.map((each) => ({ ...each, step: each.step && { ...each.step, claimedAt } }));
    this.bytes += bytesOf({ ...append, events });
    if (this.bytes > MAX_APPEND_BYTES) {
      const detail = `This attempt is too large to upload: its events may take ${MAX_APPEND_BYTES / 1024} KiB.`;
      throw new CodedError('too-large', 'too-large', detail);
    }
    this.events.push(...events);
    this.last = decision.value;
    return decision;
  }

  /** All of the steps as one command's. */
  whole(): Result<Decision> {
    const { append, after, match } = this.last;
    const { revision, open } = this.stream;
    if (!append || !this.finished) throw new Error(`${this.game.id}'s offline.quit did not end the attempt.`);
    return accept({ append: { ...append, revision, events: this.events }, after: { ...after, open }, match });
  }
}
