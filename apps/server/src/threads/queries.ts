import { parsQuery } from '../analytics/par/advice';
import { attentionQuery, audienceQuery, bonusesQuery, difficultyQuery, levelQuery } from '../charts/charts.queries';
import { EXTENSIONS } from '../games/extensions';
import { matchPage } from '../match-list/match-list.query';
import { countMatchesInPlay } from '../match-list/matches-in-play.query';
import { readRunningMatches } from '../match-list/running-matches.query';
import { countAwards, readNewAwards } from '../profiles/achievements/queries';
import { readLeaderboard, readWasRated } from '../profiles/leaderboards/standings';
import { readMatchIds, readProfile, readUnsettled } from '../profiles/profile.queries';
import { compareAnalysis } from '../replay/analyse';
import { notPrivateQuery, observedQuery, previewQuery, thresholdQuery } from '../tuning/tuning.queries';
import { runnerOf } from '../workers/task';

export const queries = [
  ...[audienceQuery, bonusesQuery, difficultyQuery, levelQuery, attentionQuery, parsQuery],
  ...[previewQuery, notPrivateQuery, thresholdQuery, observedQuery],
  ...[matchPage, readRunningMatches, countMatchesInPlay, compareAnalysis],
  ...[readProfile, readMatchIds, readUnsettled, readLeaderboard, readWasRated, readNewAwards, countAwards],
  ...EXTENSIONS.flatMap(({ tasks }) => tasks.queries ?? []),
];
export const run = runnerOf(queries);
