import type { Kysely } from 'kysely';
import type { audience, matches, matchPlayers, matchStates } from '../projections/matches/tables';
import type { Tables } from '../projections/table';
import type { feats, nearestMisses } from './achievements/feats';
import type { duelRecords, ratedDuels, soloStandings } from './leaderboards/projections';
import type { playerTotals } from './totals';

/** The read models that profiles, leaderboards and achievements are drawn from. */
export type ProfileDb = Kysely<
  Tables<
    | typeof duelRecords
    | typeof playerTotals
    | typeof ratedDuels
    | typeof soloStandings
    | typeof feats
    | typeof nearestMisses
    | typeof audience
    | typeof matches
    | typeof matchPlayers
    | typeof matchStates
  > & {
    /** Only in a query that is declared with `accounts`. */
    players: { id: string };
  }
>;
