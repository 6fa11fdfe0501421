export type MatchStatus = 'waiting' | 'playing' | 'finished';

export interface GameEvent {
  readonly type: string;
}

/** An event's schema version, which carries the type of its fields. */
type Declared<Fields> = number & { readonly fields?: Fields };

/** Declares an event, under its name in a game's `eventVersions`. */
export function event<Fields extends object = object>(version = 1): Declared<Fields> {
  return version;
}

/** The declared events of the given types. */
export type EventOf<Events, Type extends keyof Events = keyof Events> = {
  [Each in Type]: Events[Each] extends Declared<infer Fields> ? Readonly<{ type: Each } & Fields> : never;
}[Type];

/** Where a step left its match. Followers of the log read this instead of folding the match. */
export interface StepMark {
  readonly matchId: string;
  /** Counts the match's accepted commands; the start is 0. */
  readonly seq: number;
  readonly status: MatchStatus;
  /** When the scheduler must next look at the match, in epoch milliseconds. */
  readonly dueAt: number | null;
  /** The players to whom the step passed the turn; left out when there are none. */
  readonly turnTo?: readonly string[];
  /** Of what a replay shows of this step. A bundled game's steps have none. */
  readonly fingerprint?: string;
  /**
   * Only on a step that was played offline: when the device says that it was, or null if it did not say.
   * Nothing that rewards or ranks may read it.
   */
  readonly claimedAt?: number | null;
  /** Only on the start of a match in an experiment's arm: the experiment's id. */
  readonly experiment?: string;
}

export interface RecordedEvent<Event extends GameEvent = GameEvent> {
  /** A UUID, new for each decision. */
  readonly id: string;
  /** The schema version of `event`. */
  readonly version: number;
  /** Null outside a match. */
  readonly step: StepMark | null;
  readonly event: Event;
}

/** All that one command wrote: the unit that is stored, read and delivered, always whole. */
export interface Append<Event extends GameEvent = GameEvent> {
  readonly stream: string;
  /** The revision of the first event, which is how many events the stream held before. */
  readonly revision: number;
  /** Epoch milliseconds; never goes back within a stream. */
  readonly at: number;
  /** A player id, or `system`. */
  readonly actor: string;
  readonly commandId: string;
  /** A hash of the command, which tells a retry from a reused `commandId`. */
  readonly digest: string;
  /** Never empty. */
  readonly events: readonly RecordedEvent<Event>[];
}

/** Where an append left each match that it moved on. */
export function stepsOf({ events }: Append): StepMark[] {
  const steps: StepMark[] = [];
  for (const { step } of events) {
    if (!step) continue;
    const known = steps.findIndex(({ matchId }) => matchId === step.matchId);
    steps[known < 0 ? steps.length : known] = step;
  }
  return steps;
}

/**
 * An append in parts that each move a match on by one step, as if each were a command's own.
 * Only an attempt that was played offline has more than one.
 */
export function splitSteps<Event extends GameEvent>(append: Append<Event>): Append<Event>[] {
  const { revision, events } = append;
  const starts = [0];
  let last: StepMark | undefined;
  events.forEach(({ step }, index) => {
    if (step && step.matchId === last?.matchId && step.seq !== last.seq) starts.push(index);
    last = step ?? last;
  });
  if (starts.length === 1) return [append];
  return starts.map((start, part) => ({
    ...append,
    revision: revision + start,
    events: events.slice(start, starts[part + 1]),
  }));
}

/** The revision at which the stream's next append starts. */
export function revisionAfter(append: Append): number {
  return append.revision + append.events.length;
}
