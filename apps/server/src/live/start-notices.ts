import { Injectable } from '@nestjs/common';
import { findGame } from '#engines/registry';
import type { Append } from '#game/append';
import { streamCategory } from '#game/match-id';
import { currentEvent } from '#game/stream';
import { Play } from '../play/play';
import { Log } from '../runtime/log';
import { LogFollower } from '../store/log-follower';
import { Peers } from './peers';

/** Tells this replica's connected players when a timed match of theirs begins, whether or not they watch it. */
@Injectable()
export class StartNotices {
  constructor(
    private readonly peers: Peers,
    private readonly play: Play,
    private readonly log: Log,
    follower: LogFollower,
  ) {
    follower.listen((append) => this.note(append));
  }

  private note({ stream, events }: Append): void {
    const game = findGame(streamCategory(stream));
    if (!game?.seating || this.peers.all.size === 0) return;
    const step = events.find((recorded) => game.seating?.startsClock(currentEvent(game, recorded)))?.step;
    if (step) this.tell(step.matchId).catch((err: unknown) => this.log.warn({ err }, 'Could not announce a match'));
  }

  private async tell(matchId: string): Promise<void> {
    const { game, match } = await this.play.match(matchId);
    const { players, mode } = game.summary(match.state);
    for (const playerId of players) this.peers.notify(playerId, 'matchStarted', { game: game.id, matchId, mode });
  }
}
