import { Injectable } from '@nestjs/common';
import { stepsOf, type Append, type StepMark } from '#game/append';
import type { Game, Viewer } from '#game/game';
import { eventsIn, showEvents } from '#game/stream';
import { isoTime } from '#game/time';
import { CodedError } from '../errors';
import { Play } from '../play/play';
import { Presenter, type ShownMatch } from '../play/presenter';
import { readMatch } from '../play/read-match';
import { WaitingPlayers } from '../play/waiting-players';
import { viewerOf } from '../players/caller';
import { LIMITS } from '../settings/limits';
import { EventStore } from '../store/event-store';
import { LogFollower } from '../store/log-follower';
import { Multimap } from './multimap';
import { encodeFrame, type Peer } from './peer';

interface Watch {
  readonly peer: Peer;
  readonly matchId: string;
  readonly game: Game;
  /** The last step that the watcher has. */
  seq: number;
  /** Steps that arrived while the match was being loaded; null afterwards. */
  held: { seq: number; frame: string }[] | null;
  /** Set while the watcher waits for an opponent in a quick match; ends their wait. */
  stopWaiting?: (() => void) | null;
}

/** Gives each watcher every step of a match once, in order, whichever replica stored it. */
@Injectable()
export class Watches {
  private readonly byMatch = new Multimap<string, Watch>();
  private readonly byPeer = new Map<Peer, Map<string, Watch>>();

  constructor(
    private readonly play: Play,
    private readonly presenter: Presenter,
    private readonly store: EventStore,
    private readonly waiting: WaitingPlayers,
    follower: LogFollower,
  ) {
    follower.listen((append) => this.broadcast(append));
  }

  /** `answer` is given the match at step `after`, or as it stands, before any later step is sent. */
  async start(
    peer: Peer,
    game: Game,
    matchId: string,
    after: number | undefined,
    answer: (match: ShownMatch) => void,
  ): Promise<void> {
    // The watch is in place before the match is read, so no step can fall between the two.
    const watch = this.add({ peer, matchId, game, seq: 0, held: [] });
    try {
      const viewer = viewerOf(peer.caller);
      const { match, missed } = await this.catchUp(watch, after, viewer);
      answer(match);
      const steps = [...missed, ...(watch.held ?? [])];
      watch.seq = match.seq;
      watch.held = null;
      if (this.byMatch.get(matchId).has(watch)) for (const { seq, frame } of steps) deliver(watch, seq, frame);
    } catch (error) {
      if (this.byMatch.get(matchId).has(watch)) this.stop(peer, matchId);
      throw error;
    }
  }

  stop(peer: Peer, matchId: string): void {
    const watches = this.byPeer.get(peer);
    const watch = watches?.get(matchId);
    if (!watches || !watch) return;
    watch.stopWaiting?.();
    this.byMatch.delete(matchId, watch);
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
    return watch;
  }

  private async catchUp(
    watch: Watch,
    after: number | undefined,
    viewer: Viewer,
  ): Promise<{ match: ShownMatch; missed: NonNullable<Watch['held']> }> {
    const { game, matchId } = watch;
    const { match } = await this.play.match(matchId);
    const stillWatched = this.byMatch.get(matchId).has(watch);
    if (stillWatched) watch.stopWaiting = this.waiting.watching(game, match, viewer.playerId);
    if (watch.stopWaiting) await this.waiting.polled(game, match, viewer.playerId);
    if (after === undefined || after === match.seq)
      return { match: await this.presenter.match(game, match, viewer), missed: [] };
    this.presenter.admit(game, match, viewer);
    if (after > match.seq) {
      throw new CodedError(
        'conflict',
        'unknown-seq',
        `The match is at step ${match.seq}, so no one has seen step ${after}.`,
      );
    }
    const { steps } = await readMatch(this.store, matchId);
    const missed = steps.slice(after + 1).map(({ seq, at, events, state }) => ({
      seq,
      frame: stepFrame({ matchId, seq, status: game.status(state) }, at, showEvents(game, events, viewer)),
    }));
    return { match: await this.presenter.match(game, steps[after] ?? match, viewer), missed };
  }

  private broadcast(append: Append): void {
    for (const step of stepsOf(append)) {
      let frame: string | undefined;
      for (const watch of this.byMatch.get(step.matchId)) {
        const { game, peer } = watch;
        if (step.status !== 'waiting') watch.stopWaiting?.();
        if (frame === undefined || !game.showsAllAlike) {
          const events = eventsIn(game, append, step.matchId);
          frame = stepFrame(step, append.at, showEvents(game, events, viewerOf(peer.caller)));
        }
        deliver(watch, step.seq, frame);
      }
    }
  }
}

function stepFrame({ matchId, seq, status }: Omit<StepMark, 'dueAt'>, at: number, events: object[]): string {
  return encodeFrame('step', { matchId, seq, at: isoTime(at), status, events: events as never[] });
}

function deliver(watch: Watch, seq: number, frame: string): void {
  if (watch.held) {
    watch.held.push({ seq, frame });
  } else if (seq > watch.seq) {
    watch.seq = seq;
    watch.peer.send(frame);
  }
}
