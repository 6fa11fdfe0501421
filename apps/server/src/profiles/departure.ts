import { Injectable } from '@nestjs/common';
import { SECOND } from '#game/time';
import { Play } from '../play/play';
import { actorOf } from '../players/built-in';
import { Projections } from '../projections/projections';
import { Log } from '../runtime/log';
import { waitAtMost } from '../runtime/timers';
import { readUnsettled } from './profile.queries';

/** How long the answer waits for read models that are behind. The work goes on without it. */
const PATIENCE_MS = 5 * SECOND;

/** Ends the matches, invitations and rematch offers of a player who has been erased or banned. */
@Injectable()
export class Departure {
  constructor(
    private readonly projections: Projections,
    private readonly play: Play,
    private readonly log: Log,
  ) {}

  /** False if the work has failed, or still goes on. */
  async settle(...playerIds: string[]): Promise<boolean> {
    const leaving = this.leaveAll(playerIds).then(
      () => true,
      (err: unknown) => this.failed(err),
    );
    return (await waitAtMost(PATIENCE_MS, leaving)) ?? false;
  }

  private async leaveAll(playerIds: readonly string[]): Promise<void> {
    for (const playerId of playerIds) {
      await this.projections.caughtUp();
      for (const matchId of await this.projections.query(readUnsettled, playerId)) {
        await this.leave(matchId, playerId).catch((err: unknown) => this.failed(err));
      }
    }
  }

  private async leave(matchId: string, playerId: string): Promise<void> {
    const { game, match } = await this.play.match(matchId);
    const command = game.seating?.leave(match.state, playerId);
    if (command) await this.play.send(matchId, command, { actor: actorOf(playerId), commandId: `leave-${match.seq}` });
  }

  private failed(err: unknown): false {
    this.log.warn({ err }, 'A match of a player who has gone is left to run out');
    return false;
  }
}
