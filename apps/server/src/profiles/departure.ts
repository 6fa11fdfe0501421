import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { SECOND } from '#game/time';
import { Play } from '../play/play';
import { actorOf } from '../players/built-in';
import { Projections } from '../projections/projections';
import { Log } from '../runtime/log';
import { readUnsettled } from './profile.queries';

/** How long the answer to a deletion waits for read models that are behind. The work goes on without it. */
const PATIENCE_MS = 5 * SECOND;

/** Ends the matches, invitations and rematch offers of a player whose account has been deleted. */
@Injectable()
export class Departure {
  constructor(
    private readonly projections: Projections,
    private readonly play: Play,
    private readonly log: Log,
  ) {}

  async settle(playerId: string): Promise<void> {
    const leaving = this.leaveAll(playerId).catch((err: unknown) => this.failed(err));
    await Promise.race([leaving, sleep(PATIENCE_MS, null, { ref: false })]);
  }

  private async leaveAll(playerId: string): Promise<void> {
    await this.projections.caughtUp();
    for (const matchId of await this.projections.query(readUnsettled, playerId)) {
      await this.leave(matchId, playerId).catch((err: unknown) => this.failed(err));
    }
  }

  private async leave(matchId: string, playerId: string): Promise<void> {
    const { game, match } = await this.play.match(matchId);
    const command = game.seating?.leave(match.state, playerId);
    if (command) await this.play.send(matchId, command, { actor: actorOf(playerId), commandId: `leave-${match.seq}` });
  }

  private failed(err: unknown): void {
    this.log.warn({ err }, 'A match of a deleted account is left to run out');
  }
}
