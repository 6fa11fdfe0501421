import { Injectable } from '@nestjs/common';
import type { Game } from '#game/game';
import type { MatchState } from '#game/stream';
import { SECOND } from '#game/time';
import { exclusively } from '../database/database';
import { CodedError } from '../errors';
import { AccountsDatabase, type AccountsDb } from '../players/accounts-database';
import { actorOf } from '../players/built-in';
import { Chores } from '../runtime/chores';
import { Clock } from '../runtime/clock';
import { hostedGames } from '../runtime/games';
import { Log } from '../runtime/log';
import { KeyedQueue } from '../runtime/queue';
import { sha256 } from '../runtime/secrets';
import { transientError } from '../store/failures';
import type { Sender } from './command';
import { Play } from './play';
import { WaitingPlayers, type Ticket } from './waiting-players';

const PAIR_EVERY_MS = 2 * SECOND;

/** Pairs strangers. A ticket per player records their latest quick match; the log says whether it still waits. */
@Injectable()
export class QuickMatch {
  /** Keeps this replica's requests from each holding a connection while they wait for the lock. */
  private readonly queue = new KeyedQueue();

  constructor(
    private readonly accounts: AccountsDatabase,
    private readonly waiting: WaitingPlayers,
    private readonly play: Play,
    private readonly clock: Clock,
    private readonly log: Log,
    chores: Chores,
  ) {
    chores.every(PAIR_EVERY_MS, 'pair waiting players', async () => {
      for (const game of hostedGames()) if (game.quickMatch) await this.pairReturned(game);
    });
  }

  seat(game: Game, sender: Sender, create: () => Promise<MatchState>): Promise<MatchState> {
    const { id } = sender.actor;
    const request = sha256(sender.commandId);
    return this.locked(game, async (db) => {
      const ticket = await db
        .selectFrom('quick_tickets')
        .selectAll()
        .where('game', '=', game.id)
        .where('player_id', '=', id)
        .executeTakeFirst();
      const last = await this.matchOf(ticket);
      const status = last && game.status(last.state);
      const repeated = ticket?.request === request;
      if (last && (status === 'playing' || (status === 'finished' && repeated))) return last;

      const own = status === 'waiting' ? last : null;
      const joined = own && repeated ? null : await this.joinOldest(db, game, sender, own);
      const match = joined ?? own ?? (await create());
      const now = this.clock.now();
      const waitingSince = (own && ticket?.waiting_since) ?? now;
      const changes = {
        match_id: match.id,
        request,
        waiting_since: game.status(match.state) === 'waiting' ? waitingSince : null,
        seen_at: now,
      };
      await db
        .insertInto('quick_tickets')
        .values({ game: game.id, player_id: id, ...changes })
        .onConflict((conflict) => conflict.columns(['game', 'player_id']).doUpdateSet(changes))
        .execute();
      return match;
    });
  }

  /** One who was away when another began to wait may be back. They move, so whoever stayed keeps their match. */
  private async pairReturned(game: Game): Promise<void> {
    if ((await this.waiting.present(this.accounts.db, game)).length < 2) return;
    await this.locked(game, async (db) => {
      const [ticket] = await this.waiting.present(db, game);
      if (!ticket) return;
      const own = await this.matchOf(ticket);
      if (!own || game.status(own.state) !== 'waiting') return close(db, ticket);
      const sender = { actor: actorOf(ticket.player_id), commandId: `pair-${own.id}` };
      const joined = await this.joinOldest(db, game, sender, own);
      if (joined) await close(db, ticket, joined.id);
    });
  }

  private locked<Value>(game: Game, work: (db: AccountsDb) => Promise<Value>): Promise<Value> {
    return this.queue.run(game.id, () => exclusively(this.accounts, `kibitz quick match ${game.id}`, work));
  }

  private async matchOf(ticket: Ticket | undefined): Promise<MatchState | null> {
    const found = ticket && (await this.play.match(ticket.match_id).catch((error: unknown) => this.passOver(error)));
    return found?.match ?? null;
  }

  /** A match that is damaged, or that a restored log lacks, must not block the queue. A store that is away may. */
  private passOver(error: unknown): null {
    if (error instanceof CodedError ? error.kind !== 'missing' : transientError(error)) throw error;
    if (!(error instanceof CodedError)) this.log.error({ err: error }, 'A waiting match could not be read');
    return null;
  }

  /** `own` is the player's waiting match, which is cancelled once they have a seat in another. */
  private async joinOldest(
    db: AccountsDb,
    game: Game,
    sender: Sender,
    own: MatchState | null,
  ): Promise<MatchState | null> {
    if (!game.quickMatch) return null;
    for (const ticket of await this.waiting.present(db, game)) {
      if (ticket.player_id === sender.actor.id) continue;
      const joined = await this.play
        .send(ticket.match_id, game.quickMatch.join, sender)
        .catch((error: unknown) => this.passOver(error));
      // Joined now, or cancelled or taken before: either way it waits no longer.
      await close(db, ticket);
      if (!joined?.ok) continue;
      const leave = own && game.seating?.leave(own.state, sender.actor.id);
      if (leave) await this.play.send(own.id, leave, { ...sender, commandId: `leave-${own.seq}` }, own.seq);
      return joined.value.match;
    }
    return null;
  }
}

async function close(db: AccountsDb, ticket: Ticket, matchId = ticket.match_id): Promise<void> {
  await db
    .updateTable('quick_tickets')
    .set({ waiting_since: null, match_id: matchId })
    .where('game', '=', ticket.game)
    .where('player_id', '=', ticket.player_id)
    .execute();
}
