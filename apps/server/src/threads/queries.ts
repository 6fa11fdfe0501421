import { ingestsQuery } from '../ingest/queries';
import { matchPage } from '../match-list/match-list.query';
import { countMatchesInPlay } from '../match-list/matches-in-play.query';
import { readRunningMatches } from '../match-list/running-matches.query';
import { readNewAwards } from '../profiles/achievements/queries';
import { readLeaderboard, readUnratedReason } from '../profiles/leaderboards/standings';
import { readMatchIds, readProfile, readUnsettled } from '../profiles/profile.queries';
import { compareAnalysis } from '../replay/analyse';
import { notPrivateQuery } from '../tuning/tuning.queries';
import { runnerOf } from '../workers/task';

/** What players wait for. Whatever reads the whole of history belongs in `analytics`. */
export const queries = [
  ...[matchPage, readRunningMatches, countMatchesInPlay, notPrivateQuery, compareAnalysis, ingestsQuery],
  ...[readProfile, readMatchIds, readUnsettled, readLeaderboard, readUnratedReason, readNewAwards],
];
export const run = runnerOf(queries);
