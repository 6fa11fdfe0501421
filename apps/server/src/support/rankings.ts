import { Injectable } from '@nestjs/common';
import { CodedError } from '../errors';
import { readMatch } from '../play/read-match';
import { AccountsDatabase } from '../players/accounts-database';
import { whyUnrated } from '../profiles/leaderboards/projections';
import { EventStore } from '../store/event-store';

/** What support keeps out of leaderboards and ratings. Both are worked out when read, so each step can be undone. */
@Injectable()
export class Rankings {
  constructor(
    private readonly accounts: AccountsDatabase,
    private readonly store: EventStore,
  ) {}

  async hide(playerId: string): Promise<void> {
    await this.accounts.db
      .insertInto('hidden_players')
      .values({ player_id: playerId })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  async unhide(playerId: string): Promise<void> {
    await this.accounts.db.deleteFrom('hidden_players').where('player_id', '=', playerId).execute();
  }

  async void(playerId: string, matchId: string): Promise<void> {
    const voided = await this.ratedMatchOf(playerId, matchId);
    await this.accounts.db
      .insertInto('voided_matches')
      .values({ match_id: matchId, player_id: playerId, ...voided })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  async restore(playerId: string, matchId: string): Promise<void> {
    await this.ratedMatchOf(playerId, matchId);
    await this.accounts.db.deleteFrom('voided_matches').where('match_id', '=', matchId).execute();
  }

  async voidedFor(playerId: string): Promise<string[]> {
    const voided = this.accounts.db.selectFrom('voided_matches').select('match_id').where('player_id', '=', playerId);
    return (await voided.orderBy('ended_at', 'desc').execute()).map(({ match_id }) => match_id);
  }

  private async ratedMatchOf(playerId: string, matchId: string): Promise<{ game: string; ended_at: number }> {
    const { game, steps, match } = await readMatch(this.store, matchId);
    if (!game.summary(match.state).players.includes(playerId)) {
      throw new CodedError('conflict', 'not-a-player', 'This player did not play in this match.');
    }
    const reason = whyUnrated(game, match.state);
    const end = steps.find(({ state }) => game.status(state) === 'finished');
    if (end && reason === null) return { game: game.id, ended_at: end.at };
    const why = end ? 'was not rated' : 'is not over';
    throw new CodedError('conflict', 'not-rated', `This match ${why}, so it has no result to void.`);
  }
}
