import { Injectable } from '@nestjs/common';
import type { Game } from '#game/game';
import type { MatchState } from '#game/stream';
import { SECOND } from '#game/time';
import { exclusively } from '../database/database';
import { AccountsDatabase, type AccountsDb } from '../players/accounts-database';
import { actorOf } from '../players/built-in';
import { Chores } from '../runtime/chores';
import { Clock } from '../runtime/clock';
import { hostedGames } from '../runtime/games';
import { KeyedQueue } from '../runtime/queue';
import { randomText, sha256 } from '../runtime/secrets';
import type { Sender } from './command';
import { Play } from './play';
import { WaitingPlayers, type Ticket } from './waiting-players';
import { isSeated, keepTickets, sizeOf, WaitingTables, type WaitingTable } from './waiting-tables';

const GATHER_EVERY_MS = 2 * SECOND;

/** Seats strangers together. A ticket per player records their latest quick match; the log says whether it still waits. */
@Injectable()
export class QuickMatch {
  /** Keeps this replica's requests from each holding a connection while they wait for the lock. */
  private readonly queue = new KeyedQueue();

  constructor(
    private readonly accounts: AccountsDatabase,
    private readonly waiting: WaitingPlayers,
    private readonly tables: WaitingTables,
    private readonly play: Play,
    private readonly clock: Clock,
    chores: Chores,
  ) {
    chores.every(GATHER_EVERY_MS, 'gather waiting players', async () => {
      for (const game of hostedGames()) if (game.quickMatch) await this.gatherReturned(game);
    });
  }

  seat(game: Game, options: object, sender: Sender, create: () => Promise<MatchState>): Promise<MatchState> {
    const { id } = sender.actor;
    const size = game.quickMatch?.seats?.(options) ?? game.seats.max;
    const request = sha256(sender.commandId);
    return this.locked(game, async (db) => {
      const ticket = await db
        .selectFrom('quick_tickets')
        .selectAll()
        .where('game', '=', game.id)
        .where('player_id', '=', id)
        .executeTakeFirst();
      const last = ticket && (await this.play.matchIfReadable(ticket.match_id))?.match;
      const status = last && isSeated(game, last, id) ? game.status(last.state) : null;
      const repeated = ticket?.request === request;
      if (last && (status === 'playing' || (repeated && status !== 'waiting'))) return last;

      const own = status === 'waiting' ? last : undefined;
      const kept = own && (repeated || sizeOf(game, own) === size) ? own : undefined;
      const joined = kept && repeated ? null : await this.joinOldest(db, game, size, sender, kept);
      const match = joined ?? kept ?? (await create());
      if (own && own.id !== match.id) await this.tables.leave(own.id, id);
      await this.hold(db, game, match, {
        player_id: id,
        request,
        waiting_since: (kept && ticket?.waiting_since) ?? null,
      });
      return match;
    });
  }

  /** One who waits at `own` moves only to a table that is at least as full. */
  private async joinOldest(
    db: AccountsDb,
    game: Game,
    size: number,
    sender: Sender,
    own: MatchState | undefined,
  ): Promise<MatchState | null> {
    const tables = (await this.tables.onOffer(db, game)).filter((table) => table.size === size);
    const company = tables.find(({ id }) => id === own?.id)?.staying.length ?? 0;
    for (const table of tables) {
      if (table.id === own?.id || table.staying.length < company) continue;
      const joined = await this.tables.join(game, table, sender);
      if (joined) return joined;
    }
    return null;
  }

  /**
   * Those who were away when another table opened may be back. They are moved only when that fills a table, since the
   * notice of its start is what tells them where they are.
   */
  private async gatherReturned(game: Game): Promise<void> {
    if ((await this.waiting.present(this.accounts.db, game)).length < 2) return;
    await this.locked(game, async (db) => {
      const tables = await this.tables.onOffer(db, game);
      for (const size of new Set(tables.map((table) => table.size))) {
        await this.fillOne(
          db,
          game,
          tables.filter((table) => table.size === size),
        );
      }
    });
  }

  /** Fills the fullest table. Among equals that is the latest, so whoever stayed keeps their match. */
  private async fillOne(db: AccountsDb, game: Game, tables: readonly WaitingTable[]): Promise<void> {
    const target = tables.reduce((fullest, table) =>
      table.staying.length >= fullest.staying.length ? table : fullest,
    );
    const free = target.size - target.staying.length;
    const others = tables.flatMap((table) => (table === target ? [] : table.present));
    const movers = others.filter(({ player_id }) => !target.staying.includes(player_id)).slice(0, free);
    if (movers.length < free) return;
    for (const ticket of movers) {
      const sender = { actor: actorOf(ticket.player_id), commandId: randomText(12) };
      const joined = await this.tables.join(game, target, sender);
      if (!joined) return;
      await this.tables.leave(ticket.match_id, ticket.player_id);
      await this.hold(db, game, joined, ticket);
    }
  }

  /** Writes the player's ticket for the match. A full table ends everyone's wait. */
  private async hold(
    db: AccountsDb,
    game: Game,
    match: MatchState,
    { player_id, request, waiting_since }: Pick<Ticket, 'player_id' | 'request' | 'waiting_since'>,
  ): Promise<void> {
    const now = this.clock.now();
    const changes = { match_id: match.id, request, waiting_since: waiting_since ?? now, seen_at: now };
    await db
      .insertInto('quick_tickets')
      .values({ game: game.id, player_id, ...changes })
      .onConflict((conflict) => conflict.columns(['game', 'player_id']).doUpdateSet(changes))
      .execute();
    if (game.status(match.state) !== 'waiting') await keepTickets(db, game, match.id, []);
  }

  private locked<Value>(game: Game, work: (db: AccountsDb) => Promise<Value>): Promise<Value> {
    return this.queue.run(game.id, () => exclusively(this.accounts, `kibitz quick match ${game.id}`, work));
  }
}
