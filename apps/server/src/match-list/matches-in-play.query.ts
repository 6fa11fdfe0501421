import type { Kysely } from 'kysely';
import { DAY, HOUR, MINUTE } from '#game/time';
import type { matches, matchKinds, matchStates } from '../projections/matches/tables';
import { query } from '../projections/query';
import type { Tables } from '../projections/table';

type Db = Kysely<Tables<typeof matches | typeof matchKinds | typeof matchStates>>;

/** Attempts that players walked away from are never finished, so without this bound the cost would grow with the log. */
const OLDEST_MS = DAY;
const SOLO_IDLE_MS = 5 * MINUTE;
/** Longer, since a match of several players is stored only now and then. */
const OTHERS_IDLE_MS = HOUR;

export const countMatchesInPlay = query((db: Db, { now, soloGames }: { now: number; soloGames: string[] }) =>
  db
    .selectFrom('match_kinds')
    .innerJoin('matches', 'matches.kind', 'match_kinds.kind')
    .innerJoin('match_states', 'match_states.id', 'matches.id')
    .select(({ fn }) => ['matches.game', 'population', fn.countAll<number>().as('count')])
    .where('match_kinds.status', '=', 'playing')
    .where('started_at', '>', now - OLDEST_MS)
    .where('updated_at', '>', now - OTHERS_IDLE_MS)
    .where((row) =>
      row.or([
        row('updated_at', '>', now - SOLO_IDLE_MS),
        row.and(soloGames.map((id) => row('matches.game', '!=', id))),
      ]),
    )
    .groupBy(['matches.game', 'population'])
    .execute(),
);
