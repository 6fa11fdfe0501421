import type { GameId, TypesByGame } from '#engines/registry';
import type { KibitzClient } from '#protocol/client/client';
import type { WatchedView } from '#protocol/client/live';
import type { Step } from '#protocol/frames';
import type { CommandAnswer, Match } from '#protocol/matches';
import { Follower } from './match-follower';

/** Follows a game that the page cannot fold: the server sends the viewer's view and legal moves with every step. */
export class ViewFollower<G extends GameId> extends Follower<G> {
  private header: Match<G> | null = null;
  private headerStale = false;
  /** A step may wait for a fresh header, and those after it wait in turn. */
  private showing: Promise<void> = Promise.resolve();

  constructor(
    private readonly client: Pick<KibitzClient, 'watch' | 'match' | 'send'>,
    private readonly id: string,
  ) {
    super();
  }

  start(): () => void {
    let step: Step<G> | null = null;
    const watch = this.client.watch<G>(this.id, {
      onMatch: (match) => (this.header = match),
      onStep: (heard) => (step = heard),
      onView: (sight) => {
        const cause = step?.seq === sight.seq ? step : null;
        this.showing = this.showing.then(() => this.show(sight, cause));
      },
      onError: (error) => this.set({ error }),
    });
    return () => watch.stop();
  }

  async send(game: G, command: TypesByGame[G]['command'] & { seq?: number }): Promise<CommandAnswer<G>> {
    const answer = await this.client.send({ id: this.id, game }, command);
    // The caller may count on the view and the moves having caught up with its command.
    await new Promise<void>((resolve) => {
      const check = (): void => {
        if ((this.state.match?.seq ?? 0) < answer.seq && !this.state.error) return;
        unsubscribe();
        resolve();
      };
      const unsubscribe = this.subscribe(check);
      check();
    });
    return answer;
  }

  /** The watch itself tells the view again after a change of viewer. */
  reload(): void {}

  private async show({ seq, status, view, moves }: WatchedView<G>, step: Step<G> | null): Promise<void> {
    const shown = this.state.match;
    // Who plays and who won change while a match waits, and with its status.
    if (shown && seq > shown.seq && (status !== shown.status || status === 'waiting')) this.headerStale = true;
    if (this.headerStale) {
      const fresh = await this.client.match<G>(this.id).catch(() => null);
      this.headerStale = fresh === null;
      this.header = fresh ?? this.header;
    }
    if (!this.header) return;
    this.set({ match: { ...this.header, seq, status, view }, moves, step, error: null });
    if (step && seq !== shown?.seq) this.tell(step);
  }
}
