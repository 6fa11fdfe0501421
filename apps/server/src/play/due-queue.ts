import type { Append, StepMark } from '#game/append';
import { isAhead, MINUTE, SECOND } from '#game/time';
import { isSimulated } from '../players/built-in';
import type { Clock } from '../runtime/clock';

/** Only entries this near hold a timer; a sweep finds the others as they come near. */
const NEAR_MS = 10 * SECOND;
const AT_ONCE = 32;
/** Simulated play is dated in the past, so its deadlines have passed while it is still being played. */
const SIMULATION_GRACE_MS = 5 * MINUTE;

export interface DueEntry {
  readonly matchId: string;
  /** The step after which it fell due. */
  readonly seq: number;
  readonly at: number;
  /** When it was made, or later. */
  readonly since: number;
  /** Whether this replica stored the step. */
  readonly own?: boolean;
}

/** Null when the step leaves nothing due. */
export function dueEntry({ actor, at }: Append, { matchId, seq, dueAt }: StepMark, now: number): DueEntry | null {
  if (dueAt === null) return null;
  if (!isSimulated(actor)) return { matchId, seq, at: dueAt, since: at };
  return { matchId, seq, at: Math.max(dueAt, now + SIMULATION_GRACE_MS), since: Math.max(at, now) };
}

/** At most one entry per match, each handed over when its time comes, a few at once. */
export class DueQueue {
  private readonly entries = new Map<string, DueEntry>();
  private readonly timers = new Map<string, () => void>();
  private readonly ready = new Set<string>();
  private readonly running = new Set<Promise<void>>();
  private started = false;

  /** `attend` never rejects, and drops the entry, puts a later one, or leaves it for the next start. */
  constructor(
    private readonly clock: Clock,
    private readonly attend: (entry: DueEntry) => Promise<void>,
  ) {}

  get size(): number {
    return this.entries.size;
  }

  all(): DueEntry[] {
    return [...this.entries.values()];
  }

  /** Ignored when the match already has one from a later step. */
  put(entry: DueEntry): void {
    if (!this.disarm(entry.matchId, entry.seq)) return;
    this.entries.set(entry.matchId, entry);
    if (this.started) this.arm(entry, this.clock.now());
  }

  /** As `put`, but also ignored when the match has one from the same step. */
  add(entry: DueEntry): void {
    if (this.entries.get(entry.matchId)?.seq !== entry.seq) this.put(entry);
  }

  drop(matchId: string, seq: number): void {
    if (this.disarm(matchId, seq)) this.entries.delete(matchId);
  }

  /** Hands over, ahead of their time, the entries that fall before `until`. They stay in the queue. */
  visitEarly(until: number): void {
    for (const { matchId, at } of this.entries.values()) if (at <= until) this.ready.add(matchId);
    this.pump();
  }

  start(): void {
    this.started = true;
    this.sweep();
  }

  /** Arms the entries that have come near, and hands over those that the clock has been set back behind. */
  sweep(): void {
    if (!this.started) return;
    const now = this.clock.now();
    for (const entry of this.entries.values()) {
      if (isAhead(entry.since, now)) this.ready.add(entry.matchId);
      else this.arm(entry, now);
    }
    this.pump();
  }

  async stop(): Promise<void> {
    this.started = false;
    for (const cancel of this.timers.values()) cancel();
    await Promise.all(this.running);
  }

  private arm(entry: DueEntry, now: number): void {
    const { matchId, at } = entry;
    if (at - now > NEAR_MS || this.timers.has(matchId)) return;
    const ring = (): void => {
      // A timer can ring a moment before the clock agrees.
      if (this.clock.now() < at) return void this.timers.set(matchId, this.clock.after(at - this.clock.now(), ring));
      this.ready.add(matchId);
      this.pump();
    };
    this.timers.set(matchId, this.clock.after(at - now, ring));
  }

  private disarm(matchId: string, seq: number): boolean {
    if ((this.entries.get(matchId)?.seq ?? 0) > seq) return false;
    this.timers.get(matchId)?.();
    this.timers.delete(matchId);
    return true;
  }

  private pump(): void {
    for (const matchId of this.ready) {
      if (!this.started || this.running.size >= AT_ONCE) return;
      this.ready.delete(matchId);
      const entry = this.entries.get(matchId);
      if (!entry) continue;
      const visit: Promise<void> = this.attend(entry).then(() => {
        this.running.delete(visit);
        this.pump();
      });
      this.running.add(visit);
    }
  }
}
