import { Injectable } from '@nestjs/common';
import { stepsOf, type Append } from '#game/append';
import { streamCategory } from '#game/match-id';
import { currentEvent } from '#game/stream';
import { Play } from '../play/play';
import { findGame } from '../runtime/games';
import { Log } from '../runtime/log';
import { LogFollower } from '../store/log-follower';
import { Peers } from './peers';

/** Tells this replica's connected players when a timed match of theirs begins and when their turn comes. */
@Injectable()
export class MatchNotices {
  constructor(
    private readonly peers: Peers,
    private readonly play: Play,
    private readonly log: Log,
    follower: LogFollower,
  ) {
    follower.listen((append) => this.note(append));
  }

  private note(append: Append): void {
    const { stream, events } = append;
    const game = findGame(streamCategory(stream));
    if (!game?.seating || this.peers.all.size === 0) return;
    const step = events.find((recorded) => game.seating?.startsClock(currentEvent(game, recorded)))?.step;
    if (step)
      this.tellStart(step.matchId).catch((err: unknown) => this.log.warn({ err }, 'Could not announce a match'));
    for (const { matchId, turnTo } of stepsOf(append)) {
      for (const playerId of turnTo ?? []) this.peers.notify(playerId, 'yourTurn', { game: game.id, matchId });
    }
  }

  private async tellStart(matchId: string): Promise<void> {
    const { game, match } = await this.play.match(matchId);
    const { players, mode } = game.summary(match.state);
    for (const playerId of players) this.peers.notify(playerId, 'matchStarted', { game: game.id, matchId, mode });
  }
}
