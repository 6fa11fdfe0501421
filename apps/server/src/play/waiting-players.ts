import { Injectable } from '@nestjs/common';
import { sql, type Selectable } from 'kysely';
import type { Game } from '#game/game';
import type { MatchState } from '#game/stream';
import { CLOCK_SKEW_MS, SECOND } from '#game/time';
import { AccountsDatabase, type AccountsDb, type AccountTables } from '../players/accounts-database';
import { Chores } from '../runtime/chores';
import { Clock } from '../runtime/clock';
import { Log } from '../runtime/log';

export type Ticket = Selectable<AccountTables['quick_tickets']>;

const PRESENT_FOR_MS = 30 * SECOND;
const SHARE_EVERY_MS = 5 * SECOND;
/** A ticket as `seatOf` names it. */
const TICKET_SEAT = sql<string>`match_id || ' ' || player_id`;

/** Knows who still waits for a quick match: those who have watched or polled theirs lately, on any replica. */
@Injectable()
export class WaitingPlayers {
  /** One for each watch of a waiting match by a signed-in player on this replica. */
  private readonly watches = new Set<{ readonly seat: string }>();

  constructor(
    private readonly accounts: AccountsDatabase,
    private readonly clock: Clock,
    private readonly log: Log,
    chores: Chores,
  ) {
    chores.every(SHARE_EVERY_MS, 'note who waits for a quick match', async () => {
      await this.see(this.watched());
      // What a fast clock noted would count again when its time really came.
      await accounts.db
        .updateTable('quick_tickets')
        .set({ seen_at: 0 })
        .where('waiting_since', 'is not', null)
        .where('seen_at', '>', clock.now() + CLOCK_SKEW_MS)
        .execute();
    });
  }

  async polled(game: Game, match: MatchState, playerId: string | null): Promise<void> {
    if (playerId !== null && isFilling(game, match) && game.summary(match.state).players.includes(playerId)) {
      await this.seeIfAble(seatOf(match.id, playerId));
    }
  }

  /** The player is present until the function that it gives is called, also in a seat that they take meanwhile. */
  watching(game: Game, match: MatchState, playerId: string | null): (() => void) | null {
    if (playerId === null || !isFilling(game, match)) return null;
    const watch = { seat: seatOf(match.id, playerId) };
    this.watches.add(watch);
    return () => {
      if (this.watches.delete(watch)) void this.seeIfAble(watch.seat);
    };
  }

  /** The waiting tickets whose owners are present, the oldest first. */
  present(db: AccountsDb, game: Game): Promise<Ticket[]> {
    const now = this.clock.now();
    const watched = this.watched();
    return db
      .selectFrom('quick_tickets')
      .selectAll()
      .where('game', '=', game.id)
      .where('waiting_since', 'is not', null)
      .where((where) =>
        where.or([
          where.between('seen_at', now - PRESENT_FOR_MS, now + CLOCK_SKEW_MS),
          ...(watched.length > 0 ? [where(TICKET_SEAT, 'in', watched)] : []),
        ]),
      )
      .orderBy('waiting_since')
      .execute();
  }

  private watched(): string[] {
    return Array.from(this.watches, ({ seat }) => seat);
  }

  /** A write that fails, as on a full disk, must not keep a player from reading their match. */
  private seeIfAble(seat: string): Promise<void> {
    return this.see([seat]).catch((err: unknown) => this.log.debug({ err }, 'Could not note who waits'));
  }

  private async see(seats: readonly string[]): Promise<void> {
    if (seats.length === 0) return;
    await this.accounts.db
      .updateTable('quick_tickets')
      .set({ seen_at: this.clock.now() })
      .where('waiting_since', 'is not', null)
      .where(TICKET_SEAT, 'in', seats)
      .execute();
  }
}

function seatOf(matchId: string, playerId: string): string {
  return `${matchId} ${playerId}`;
}

function isFilling(game: Game, { state }: MatchState): boolean {
  return game.status(state) === 'waiting' && game.summary(state).mode === game.quickMatch?.mode;
}
