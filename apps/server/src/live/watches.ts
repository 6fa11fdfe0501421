import { Injectable } from '@nestjs/common';
import { splitSteps, stepsOf, type Append, type StepMark } from '#game/append';
import type { Game, GameTypes } from '#game/game';
import type { Look } from '#game/simulation';
import { eventsIn, foldStep, movesOf, showEvents, type FoldedStep, type MatchState } from '#game/stream';
import { isoTime } from '#game/time';
import type { ClientFrame, Step } from '#protocol/frames';
import { CodedError } from '../errors';
import { Play } from '../play/play';
import { Presenter } from '../play/presenter';
import { readMatch } from '../play/read-match';
import { WaitingPlayers } from '../play/waiting-players';
import { viewerOf } from '../players/caller';
import { findMatch } from '../runtime/games';
import { Log } from '../runtime/log';
import { LIMITS } from '../settings/limits';
import { EventStore } from '../store/event-store';
import { LogFollower } from '../store/log-follower';
import { Multimap } from './multimap';
import { encodeFrame, type Peer } from './peer';

interface Watch {
  readonly peer: Peer;
  readonly matchId: string;
  readonly stream: string;
  readonly game: Game;
  /** The last step that the watcher has. */
  seq: number;
  /** The match at that step, for a watcher who wants views; null for any other. */
  match: MatchState | null;
  /** Steps that arrived while the watcher was catching up; null afterwards. */
  held: { append: Append; mark: StepMark }[] | null;
  /** Set while the watcher waits for a quick match to fill; ends their wait. */
  stopWaiting?: (() => void) | null;
}

/** Gives each watcher every step of a match once, in order, whichever replica stored it. */
@Injectable()
export class Watches {
  private readonly byMatch = new Multimap<string, Watch>();
  private readonly byStream = new Multimap<string, Watch>();
  private readonly byPeer = new Map<Peer, Map<string, Watch>>();

  constructor(
    private readonly play: Play,
    private readonly presenter: Presenter,
    private readonly store: EventStore,
    private readonly waiting: WaitingPlayers,
    private readonly log: Log,
    follower: LogFollower,
  ) {
    follower.listen(
      (append) => this.broadcast(append),
      (stream) => this.byStream.get(stream).size > 0,
    );
  }

  /** `answer` is given the match at step `after`, or as it stands, before any later step is sent. */
  async start(
    peer: Peer,
    game: Game,
    { matchId, after, views }: ClientFrame<'watch'>,
    answer: (match: object) => void,
  ): Promise<void> {
    // The watch is in place before the match is read, so no step can fall between the two.
    const { stream } = findMatch(matchId).location;
    const watch = this.add({ peer, matchId, stream, game, seq: 0, match: null, held: [] });
    try {
      const { match, missed } = await this.catchUp(watch, after);
      const header = await this.presenter.header(game, match);
      // The socket may have signed in meanwhile.
      const viewer = viewerOf(peer.caller);
      this.presenter.admit(game, match, viewer);
      const moves = views ? movesOf(game, match.state, viewer.playerId) : undefined;
      answer({ ...header, view: game.view(match.state, viewer), moves });
      watch.seq = match.seq;
      watch.match = views ? match : null;
      for (const step of missed) {
        // All at once, they could pass the backlog at which a socket is cut off, again at every reconnect.
        const congestion = peer.congestion();
        if (congestion) await congestion;
        if (!peer.open || !this.isOn(watch)) return;
        this.sendFolded(watch, step);
      }
      if (!this.isOn(watch)) return;
      const held = watch.held ?? [];
      watch.held = null;
      for (const { append, mark } of held) this.deliver([watch], append, mark);
    } catch (error) {
      if (this.isOn(watch)) this.stop(peer, matchId);
      throw error;
    }
  }

  stop(peer: Peer, matchId: string): void {
    const watches = this.byPeer.get(peer);
    const watch = watches?.get(matchId);
    if (!watches || !watch) return;
    watch.stopWaiting?.();
    this.byMatch.delete(matchId, watch);
    this.byStream.delete(watch.stream, watch);
    watches.delete(matchId);
    if (watches.size === 0) this.byPeer.delete(peer);
  }

  stopAll(peer: Peer): void {
    for (const matchId of this.byPeer.get(peer)?.keys() ?? []) this.stop(peer, matchId);
  }

  /** The signed-in players who watch a match on this replica. */
  watchers(matchId: string): string[] {
    return [...this.byMatch.get(matchId)].flatMap(({ peer }) => peer.caller?.actor.id ?? []);
  }

  watchedMatches(): string[] {
    return this.byMatch.keys();
  }

  private isOn(watch: Watch): boolean {
    return this.byMatch.get(watch.matchId).has(watch);
  }

  private add(watch: Watch): Watch {
    const { peer, matchId } = watch;
    this.stop(peer, matchId);
    const watches = this.byPeer.get(peer) ?? new Map<string, Watch>();
    if (watches.size >= LIMITS.watchesPerSocket) {
      throw new CodedError(
        'conflict',
        'too-many-watches',
        `A socket may watch ${LIMITS.watchesPerSocket} matches at once.`,
      );
    }
    if (!peer.open) return watch;
    this.byPeer.set(peer, watches.set(matchId, watch));
    this.byMatch.add(matchId, watch);
    this.byStream.add(watch.stream, watch);
    return watch;
  }

  private async catchUp(
    watch: Watch,
    after: number | undefined,
  ): Promise<{ match: MatchState; missed: readonly FoldedStep[] }> {
    const { game, matchId, peer } = watch;
    const viewer = viewerOf(peer.caller);
    const { match } = await this.play.match(matchId);
    this.presenter.admit(game, match, viewer);
    if (this.isOn(watch)) watch.stopWaiting = this.waiting.watching(game, match, viewer.playerId);
    if (watch.stopWaiting) await this.waiting.polled(game, match, viewer.playerId);
    if (after === undefined || after === match.seq) return { match, missed: [] };
    if (after > match.seq) {
      throw new CodedError(
        'conflict',
        'unknown-seq',
        `The match is at step ${match.seq}, so no one has seen step ${after}.`,
      );
    }
    const { steps } = await readMatch(this.store, matchId);
    return { match: steps[after] ?? match, missed: steps.slice(after + 1) };
  }

  private broadcast(append: Append): void {
    for (const part of splitSteps(append)) {
      for (const mark of stepsOf(part)) this.deliver(this.byMatch.get(mark.matchId), part, mark);
    }
  }

  /** The step is folded at most once, and only for watchers who want views. */
  private deliver(watches: Iterable<Watch>, append: Append, mark: StepMark): void {
    let frame: string | undefined;
    let folded: FoldedStep | null | undefined;
    for (const watch of watches) {
      const { game, peer, matchId } = watch;
      if (mark.status !== 'waiting') watch.stopWaiting?.();
      if (watch.held) watch.held.push({ append, mark });
      if (watch.held || mark.seq <= watch.seq) continue;
      if (watch.match) {
        folded ??= foldStep(game, matchId, watch.match, append);
        if (folded) this.sendFolded(watch, folded);
        continue;
      }
      if (frame === undefined || !game.showsAllAlike) {
        const events = showEvents(game, eventsIn(game, append, matchId), viewerOf(peer.caller));
        frame = stepFrame(mark, append.at, events);
      }
      watch.seq = mark.seq;
      peer.send(frame);
    }
  }

  private sendFolded(watch: Watch, step: FoldedStep): void {
    const { game, peer, matchId } = watch;
    const { seq, at, events, state } = step;
    const viewer = viewerOf(peer.caller);
    watch.seq = seq;
    watch.match &&= step;
    let look: Look<GameTypes> | undefined;
    try {
      if (watch.match) look = { view: game.view(state, viewer), moves: movesOf(game, state, viewer.playerId) };
    } catch (err) {
      // One seat's faulty view must not keep the step from the other watchers.
      this.log.error({ err, matchId, seq }, 'A step goes out without its view');
    }
    peer.send(stepFrame({ matchId, seq, status: game.status(state) }, at, showEvents(game, events, viewer), look));
  }
}

function stepFrame(
  { matchId, seq, status }: Pick<StepMark, 'matchId' | 'seq' | 'status'>,
  at: number,
  events: object[],
  look?: Look<GameTypes>,
): string {
  const step = { matchId, seq, at: isoTime(at), status, events };
  return encodeFrame('step', (look ? { ...step, ...look } : step) as Step);
}
