import { parsQuery } from '../analytics/par/advice';
import { reportedLevelsQuery } from '../analytics/reported/levels';
import { activityQuery } from '../analytics/retention/activity';
import { leavingConcernsQuery, leavingQuery } from '../analytics/retention/leaving';
import { retentionQuery } from '../analytics/retention/retention';
import { attentionQuery, audienceQuery, bonusesQuery, difficultyQuery, levelQuery } from '../charts/charts.queries';
import { planQuery } from '../experiments/plan.query';
import { resultsQuery } from '../experiments/results.query';
import { EXTENSIONS } from '../games/extensions';
import { reportedPage, selectionPage } from '../match-list/match-list.query';
import { playedQuery, predictionsQuery } from '../predictions/predictions.query';
import { countAwards } from '../profiles/achievements/queries';
import { readReported } from '../profiles/profile.queries';
import { observedQuery, previewQuery, thresholdQuery } from '../tuning/tuning.queries';
import { runnerOf } from '../workers/task';

export const analytics = [
  ...[audienceQuery, bonusesQuery, difficultyQuery, levelQuery, attentionQuery, parsQuery, reportedLevelsQuery],
  ...[retentionQuery, activityQuery, leavingQuery, leavingConcernsQuery],
  ...[previewQuery, thresholdQuery, observedQuery, resultsQuery, planQuery],
  ...[predictionsQuery, playedQuery],
  ...[selectionPage, reportedPage, countAwards, readReported],
  ...EXTENSIONS.flatMap(({ tasks }) => tasks.analytics ?? []),
];
export const run = runnerOf(analytics);
