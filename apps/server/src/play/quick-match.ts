import { Injectable } from '@nestjs/common';
import { sql, type Kysely } from 'kysely';
import type { Game } from '#engines/core/game';
import type { MatchState } from '#engines/core/stream';
import { toProblem } from '../http/to-problem';
import { Clock } from '../ops/clock';
import { Log } from '../ops/log';
import { KeyedQueue } from '../ops/queue';
import { sha256 } from '../ops/secrets';
import { AccountsDatabase, type AccountTables } from '../players/accounts-database';
import type { Sender } from './command-loop';
import { Play } from './play';

type Tables = Kysely<AccountTables>;

/** Pairs strangers. A ticket per player records their latest quick match; the log says whether it still waits. */
@Injectable()
export class QuickMatch {
  /** Keeps this replica's requests from each holding a connection while they wait for the lock. */
  private readonly queue = new KeyedQueue();

  constructor(
    private readonly accounts: AccountsDatabase,
    private readonly play: Play,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  seat(game: Game, sender: Sender, create: () => Promise<MatchState>): Promise<MatchState> {
    return this.queue.run(game.id, () =>
      this.accounts.db.transaction().execute(async (tables) => {
        if (this.accounts.dialect === 'postgres') {
          await sql`select pg_advisory_xact_lock(hashtext(${`kibitz quick match ${game.id}`}))`.execute(tables);
        }
        const held = await this.held(tables, game, sender);
        if (held) return held;
        const match = (await this.joinOldest(tables, game, sender)) ?? (await create());
        const ticket = {
          match_id: match.id,
          request: sha256(sender.commandId),
          waiting_since: game.status(match.state) === 'waiting' ? this.clock.now() : null,
        };
        await tables
          .insertInto('quick_tickets')
          .values({ game: game.id, player_id: sender.actor.id, ...ticket })
          .onConflict((conflict) => conflict.columns(['game', 'player_id']).doUpdateSet(ticket))
          .execute();
        return match;
      }),
    );
  }

  /** The player's quick match, if it is unfinished or this very request was given it. */
  private async held(tables: Tables, game: Game, { actor, commandId }: Sender): Promise<MatchState | null> {
    const ticket = await tables
      .selectFrom('quick_tickets')
      .select(['match_id', 'request'])
      .where('game', '=', game.id)
      .where('player_id', '=', actor.id)
      .executeTakeFirst();
    if (!ticket) return null;
    const { match } = (await this.play.match(ticket.match_id).catch((error: unknown) => this.passOver(error))) ?? {};
    if (!match) return null;
    return ticket.request === sha256(commandId) || game.status(match.state) !== 'finished' ? match : null;
  }

  /** A match that is damaged, or that a restored log lacks, must not block the queue. A store that is away may. */
  private passOver(error: unknown): null {
    if (![404, 500].includes(toProblem(error, this.log).status)) throw error;
    return null;
  }

  private async joinOldest(tables: Tables, game: Game, sender: Sender): Promise<MatchState | null> {
    if (!game.quickMatch) return null;
    const waiting = await tables
      .selectFrom('quick_tickets')
      .select(['player_id', 'match_id'])
      .where('game', '=', game.id)
      .where('player_id', '!=', sender.actor.id)
      .where('waiting_since', 'is not', null)
      .orderBy('waiting_since')
      .execute();
    for (const ticket of waiting) {
      const joined = await this.play
        .send(ticket.match_id, game.quickMatch.join, sender)
        .catch((error: unknown) => this.passOver(error));
      // Joined now, or cancelled or taken before: either way it waits no longer.
      await tables
        .updateTable('quick_tickets')
        .set({ waiting_since: null })
        .where('game', '=', game.id)
        .where('player_id', '=', ticket.player_id)
        .execute();
      if (joined?.ok) return joined.value.match;
    }
    return null;
  }
}
