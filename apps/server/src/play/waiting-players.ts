import { Injectable } from '@nestjs/common';
import type { Selectable } from 'kysely';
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

/** Knows whose quick match may be offered: those who have watched or polled it lately, on any replica. */
@Injectable()
export class WaitingPlayers {
  /** One for each watch of a waiting match by its owner on this replica. */
  private readonly watches = new Set<{ readonly matchId: string }>();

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

  /** Only the owner's look counts. */
  async polled(game: Game, match: MatchState, playerId: string | null): Promise<void> {
    if (waitsIn(game, match, playerId)) await this.seeIfAble(match.id);
  }

  /** The owner is present until the function that it gives is called. Null for anyone else. */
  watching(game: Game, match: MatchState, playerId: string | null): (() => void) | null {
    if (!waitsIn(game, match, playerId)) return null;
    const watch = { matchId: match.id };
    this.watches.add(watch);
    return () => {
      if (this.watches.delete(watch)) void this.seeIfAble(match.id);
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
          ...(watched.length > 0 ? [where('match_id', 'in', watched)] : []),
        ]),
      )
      .orderBy('waiting_since')
      .execute();
  }

  private watched(): string[] {
    return Array.from(this.watches, ({ matchId }) => matchId);
  }

  /** A write that fails, as on a full disk, must not keep a player from reading their match. */
  private seeIfAble(matchId: string): Promise<void> {
    return this.see([matchId]).catch((err: unknown) => this.log.debug({ err }, 'Could not note who waits'));
  }

  private async see(matchIds: readonly string[]): Promise<void> {
    if (matchIds.length === 0) return;
    await this.accounts.db
      .updateTable('quick_tickets')
      .set({ seen_at: this.clock.now() })
      .where('waiting_since', 'is not', null)
      .where('match_id', 'in', matchIds)
      .execute();
  }
}

function waitsIn(game: Game, { state }: MatchState, playerId: string | null): boolean {
  if (!game.quickMatch || game.status(state) !== 'waiting') return false;
  const { mode, players } = game.summary(state);
  return mode === game.quickMatch.mode && players[0] === playerId;
}
