import { revisionAfter, splitSteps, stepsOf, type Append } from '#game/append';
import type { Game } from '#game/game';
import { careerOwner } from '#game/match-id';
import { currentEvent, foldStep } from '#game/stream';
import { isUnreadable } from '../../store/packed';
import type { CareerChange, MatchStep, Projection, Rows } from '../projection';

/** What each projection remembers, by its name. */
type Remembered = Record<string, unknown>;

interface OpenMatch {
  seq: number;
  state: object;
  readonly startedAt: number;
  readonly tallies: Remembered;
}

/** A stream as the projector has folded it. Plain JSON, changed in place. */
export interface Folded {
  revision: number;
  career: unknown;
  readonly open: Record<string, OpenMatch>;
  readonly memories: Remembered;
}

/** Something that could not be projected. It costs the read models one match, or one event outside a match. */
export interface Fault {
  readonly stream: string;
  readonly matchId: string | null;
  /** A projection's name, `rules` for the game's own code, or `log`. */
  readonly source: string;
  readonly error: unknown;
}

export function emptyFold(game: Game): Folded {
  return { revision: 0, career: game.career?.initial ?? null, open: {}, memories: {} };
}

/** Folds appends of one stream and shows them to its game's projections. Nothing that they throw gets out. */
export class Fold {
  private readonly latest = new Map<string, { step: MatchStep; tallies: Remembered }>();

  constructor(
    private readonly game: Game,
    private readonly projections: readonly Projection[],
    private readonly stream: string,
    private readonly folded: Folded,
    private readonly rows: Rows,
    private readonly onFault: (fault: Fault) => void,
  ) {}

  add(append: Append): void {
    if (append.revision !== this.folded.revision) {
      this.fault(null, 'log', new Error(`Revisions ${this.folded.revision} to ${append.revision - 1} are missing.`));
    }
    this.folded.revision = revisionAfter(append);
    if (isUnreadable(append)) {
      return this.fault(null, 'log', new Error(`The append at revision ${append.revision} is damaged.`));
    }
    for (const part of splitSteps(append)) this.project(part);
  }

  /** Ends the batch. True when more of this stream is likely to come. */
  settle(): boolean {
    let live = Boolean(this.game.career);
    for (const { step, tallies } of this.latest.values()) {
      live ||= step.status !== 'finished';
      for (const projection of this.projections) {
        try {
          projection.onLatest?.(step, this.rows, tallies[projection.name]);
        } catch (error) {
          this.fault(step.matchId, projection.name, error);
        }
      }
    }
    return live;
  }

  private project(append: Append): void {
    const steps: MatchStep[] = [];
    for (const { matchId, seq } of stepsOf(append)) {
      const step = this.stepOf(append, matchId, seq);
      if (!step) continue;
      steps.push(step);
      this.projectStep(step);
    }
    if (this.game.career) this.projectCareer(append, steps);
  }

  /** Null for a match that is broken: it stays in the read models as it last stood. */
  private stepOf(append: Append, matchId: string, seq: number): MatchStep | null {
    const { game } = this;
    const open = this.folded.open[matchId];
    if (!open && seq > 0) return null;
    try {
      if (open && seq !== open.seq + 1) throw new Error(`Step ${seq} follows step ${open.seq}.`);
      const before = open?.state ?? null;
      const folded = foldStep(game, matchId, open, append);
      if (!folded) return null;
      const { startedAt, at, claimedAt, experiment, actor, events, state: after } = folded;
      const status = game.status(after);
      const ended = status === 'finished' && (!before || game.status(before) !== 'finished');
      return { game, matchId, seq, startedAt, at, claimedAt, experiment, actor, events, before, after, status, ended };
    } catch (error) {
      delete this.folded.open[matchId];
      this.fault(matchId, 'rules', error);
      return null;
    }
  }

  private projectStep(step: MatchStep): void {
    const { matchId, seq, startedAt, after } = step;
    const open = (this.folded.open[matchId] ??= { seq, state: after, startedAt, tallies: {} });
    open.seq = seq;
    open.state = after;
    const { tallies } = open;
    for (const projection of this.projections) {
      try {
        if (projection.onStep) tallies[projection.name] = projection.onStep(step, this.rows, tallies[projection.name]);
      } catch (error) {
        this.fault(matchId, projection.name, error);
      }
    }
    // Moved to the end, so that the last put of a row is the same however the log is cut into batches.
    this.latest.delete(matchId);
    this.latest.set(matchId, { step, tallies });
    if (this.game.career && step.ended) delete this.folded.open[matchId];
  }

  private projectCareer({ revision, at, events: stored }: Append, steps: readonly MatchStep[]): void {
    const { game, folded } = this;
    const before = folded.career;
    const events: CareerChange['events'][number][] = [];
    for (const recorded of stored) {
      const matchId = recorded.step?.matchId ?? null;
      try {
        const event = currentEvent(game, recorded);
        folded.career = game.career?.evolve(folded.career, event, at, matchId);
        events.push({ event, matchId });
      } catch (error) {
        this.fault(matchId, 'rules', error);
      }
    }
    const playerId = careerOwner(this.stream);
    const change = { game, playerId, revision, at, events, before, after: folded.career, steps };
    for (const projection of this.projections) {
      const { name } = projection;
      try {
        if (projection.onCareer) folded.memories[name] = projection.onCareer(change, this.rows, folded.memories[name]);
      } catch (error) {
        this.fault(steps[0]?.matchId ?? null, name, error);
      }
    }
  }

  private fault(matchId: string | null, source: string, error: unknown): void {
    this.onFault({ stream: this.stream, matchId, source, error });
  }
}
