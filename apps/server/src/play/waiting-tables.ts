import { Injectable } from '@nestjs/common';
import type { Game } from '#game/game';
import type { MatchState } from '#game/stream';
import type { AccountsDb } from '../players/accounts-database';
import { actorOf } from '../players/built-in';
import type { Sender } from './command';
import { Play } from './play';
import { WaitingPlayers, type Ticket } from './waiting-players';

/** A quick match that has free seats, and somebody who still waits at it. */
export interface WaitingTable {
  readonly id: string;
  readonly size: number;
  /** Seated, and still there. */
  readonly present: readonly Ticket[];
  /** The ids of those who took a seat by quick match, and have gone. */
  readonly absent: readonly string[];
  /** The ids of the others, and of any who came by its link. */
  readonly staying: readonly string[];
}

export function sizeOf(game: Game, { state }: MatchState): number {
  return game.summary(state).seats ?? game.seats.max;
}

/** False for one who has left a waiting table, or resigned from a match that goes on without them. */
export function isSeated(game: Game, { state }: MatchState, playerId: string): boolean {
  return game.summary(state).players.includes(playerId) && game.seating?.leave(state, playerId) !== null;
}

/** Finds the tables on offer, and moves players to and from them. Call it only under quick match's lock. */
@Injectable()
export class WaitingTables {
  constructor(
    private readonly waiting: WaitingPlayers,
    private readonly play: Play,
  ) {}

  /** By their longest wait. Tickets that the log has overtaken are closed on the way. */
  async onOffer(db: AccountsDb, game: Game): Promise<WaitingTable[]> {
    const here = await this.waiting.present(db, game);
    const tables: WaitingTable[] = [];
    for (const id of new Set(here.map(({ match_id }) => match_id))) {
      const match = (await this.play.matchIfReadable(id))?.match;
      const players = match && game.status(match.state) === 'waiting' ? game.summary(match.state).players : [];
      const ticketed = await keepTickets(db, game, id, players);
      const present = here.filter(({ match_id, player_id }) => match_id === id && players.includes(player_id));
      if (!match || present.length === 0) continue;
      const absent = ticketed.filter((playerId) => !present.some(({ player_id }) => player_id === playerId));
      const staying = players.filter((playerId) => !absent.includes(playerId));
      tables.push({ id, size: sizeOf(game, match), present, absent, staying });
    }
    return tables;
  }

  /** Those who have gone lose their seats first, so that nobody's clock starts in their absence. Null if refused. */
  async join(game: Game, { id, absent }: WaitingTable, sender: Sender): Promise<MatchState | null> {
    if (!game.quickMatch) return null;
    for (const playerId of absent) if (playerId !== sender.actor.id) await this.leave(id, playerId);
    const joined = await this.play.send(id, game.quickMatch.join, sender);
    const match = joined.ok ? joined.value.match : (await this.play.match(id)).match;
    // One who came by its link has a seat there already.
    return match && game.summary(match.state).players.includes(sender.actor.id) ? match : null;
  }

  /** The command names its step, so that it never resigns from a match that has begun meanwhile. */
  async leave(matchId: string, playerId: string): Promise<void> {
    const { game, match } = await this.play.match(matchId);
    const waits = game.status(match.state) === 'waiting' && isSeated(game, match, playerId);
    const command = waits && game.seating?.leave(match.state, playerId);
    if (!command) return;
    const sender = { actor: actorOf(playerId), commandId: `leave-${match.seq}` };
    const left = await this.play.send(matchId, command, sender, match.seq);
    if (!left.ok && left.code === 'stale-seq') await this.leave(matchId, playerId);
  }
}

/** Closes the match's waiting tickets but for those of `players`, and gives the ids of those who still hold one. */
export async function keepTickets(
  db: AccountsDb,
  game: Game,
  matchId: string,
  players: readonly string[],
): Promise<string[]> {
  await db
    .updateTable('quick_tickets')
    .set({ waiting_since: null })
    .where('game', '=', game.id)
    .where('waiting_since', 'is not', null)
    .where('match_id', '=', matchId)
    .$if(players.length > 0, (update) => update.where('player_id', 'not in', players))
    .execute();
  const kept = await db
    .selectFrom('quick_tickets')
    .select('player_id')
    .where('game', '=', game.id)
    .where('waiting_since', 'is not', null)
    .where('match_id', '=', matchId)
    .execute();
  return kept.map(({ player_id }) => player_id);
}
