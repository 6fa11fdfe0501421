import type { Kysely } from 'kysely';
import type { AccountTables } from '../players/accounts-database';
import type { audience, matches, matchPlayers, matchStates } from '../projections/matches/tables';
import type { Tables } from '../projections/table';
import type { feats, nearestMisses } from './achievements/feats';
import type { matchRecords, ratedMatches, soloStandings } from './leaderboards/projections';
import type { playerTotals } from './totals';

/** The read models that profiles, leaderboards and achievements are drawn from. */
export type ProfileDb = Kysely<
  Tables<
    | typeof matchRecords
    | typeof playerTotals
    | typeof ratedMatches
    | typeof soloStandings
    | typeof feats
    | typeof nearestMisses
    | typeof audience
    | typeof matches
    | typeof matchPlayers
    | typeof matchStates
  > &
    /** Only in a query that is declared with `accounts`. */
    Pick<AccountTables, 'players' | 'hidden_players' | 'voided_matches'>
>;
