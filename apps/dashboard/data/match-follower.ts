import type { GameId, TypesByGame } from '#engines/registry';
import type { KibitzClient } from '#protocol/client/client';
import type { Step } from '#protocol/frames';
import type { CommandAnswer, Match } from '#protocol/matches';

type View<G extends GameId> = TypesByGame[G]['view'];

/** The view after a step, or null when only the server can tell. */
export type Advance<G extends GameId> = (view: View<G>, step: Step<G>) => View<G> | null;

interface Followed<G extends GameId> {
  readonly match: Match<G> | null;
  /** The step that led to `match.view`; null when it was made before this page opened. */
  readonly step: Step<G> | null;
  /** The viewer's legal moves, where the server sends them. */
  readonly moves: readonly TypesByGame[G]['command'][];
  readonly error: Error | null;
}

/** One match as it stands, with those who listen to it. */
export abstract class Follower<G extends GameId> {
  state: Followed<G> = { match: null, step: null, moves: [], error: null };
  private readonly listeners = new Set<() => void>();
  private readonly stepListeners = new Set<(step: Step<G>) => void>();

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  readonly onStep = (listener: (step: Step<G>) => void): (() => void) => {
    this.stepListeners.add(listener);
    return () => this.stepListeners.delete(listener);
  };

  protected set(changes: Partial<Followed<G>>): void {
    this.state = { ...this.state, ...changes };
    for (const listener of this.listeners) listener();
  }

  protected tell(step: Step<G>): void {
    for (const listener of this.stepListeners) listener(step);
  }
}

/** Keeps one match current from its steps, the answers to commands and, failing those, a fresh read. */
export class MatchFollower<G extends GameId> extends Follower<G> {
  private readonly unheard = new Map<number, Step<G>>();
  private heard = 0;
  private sending = 0;
  private reading = false;
  private headerStale = false;

  constructor(
    private readonly client: Pick<KibitzClient, 'watch' | 'match' | 'send'>,
    private readonly id: string,
    private readonly advance?: Advance<G>,
  ) {
    super();
  }

  /** Gives the function that stops following. */
  start(): () => void {
    const watch = this.client.watch<G>(this.id, {
      onMatch: (match) => {
        this.heard = match.seq;
        this.show(match);
      },
      onStep: (step) => this.receive(step),
      onError: (error) => this.set({ error }),
    });
    return () => watch.stop();
  }

  async send(game: G, command: TypesByGame[G]['command'] & { seq?: number }): Promise<CommandAnswer<G>> {
    this.sending += 1;
    try {
      const answer = await this.client.send({ id: this.id, game }, command);
      const { seq, status, events, view } = answer;
      if (seq > this.heard && !this.unheard.has(seq)) {
        this.unheard.set(seq, { matchId: this.id, seq, status, events, at: new Date().toISOString() });
      }
      this.moveTo({ seq, status }, view);
      // The caller may count on the view having caught up with its command.
      if (this.headerStale) await this.catchUp();
      return answer;
    } finally {
      this.sending -= 1;
      void this.catchUp();
    }
  }

  /** Reads the match again, as a change of viewer needs. */
  reload(): void {
    this.headerStale = true;
    void this.catchUp();
  }

  private receive(step: Step<G>): void {
    const { match } = this.state;
    if (!match || step.seq <= this.heard) return;
    this.unheard.set(step.seq, step);
    const view = step.seq === match.seq + 1 ? this.advance?.(match.view, step) : null;
    if (view) this.moveTo(step, view);
    else this.show(match);
    void this.catchUp();
  }

  private moveTo({ seq, status }: Pick<Step, 'seq' | 'status'>, view: View<G>): void {
    const { match } = this.state;
    if (!match) return;
    // Who plays and who won change with the status. A fresh read brings them together with the view.
    const sameStatus = status === match.status;
    if (seq > match.seq && !sameStatus) this.headerStale = true;
    this.show(seq > match.seq && sameStatus ? { ...match, seq, view } : match);
  }

  private async catchUp(): Promise<void> {
    const seq = this.state.match?.seq;
    if (seq === undefined || this.reading) return;
    // The answer to a command in flight brings the view with it.
    const behind = this.sending === 0 && [...this.unheard.keys()].some((later) => later > seq);
    if (!behind && !this.headerStale) return;
    this.reading = true;
    this.headerStale = false;
    try {
      const fresh = await this.client.match<G>(this.id);
      if (fresh.seq >= (this.state.match?.seq ?? 0)) this.show(fresh);
      else this.headerStale = true;
    } catch (error) {
      this.headerStale = true;
      return this.set({ error: error as Error });
    } finally {
      this.reading = false;
    }
    await this.catchUp();
  }

  private show(match: Match<G>): void {
    const { step } = this.state;
    this.set({ match, error: null, step: this.unheard.get(match.seq) ?? (step?.seq === match.seq ? step : null) });
    for (let next; this.heard < match.seq && (next = this.unheard.get(this.heard + 1));) {
      this.unheard.delete(++this.heard);
      this.tell(next);
    }
  }
}
