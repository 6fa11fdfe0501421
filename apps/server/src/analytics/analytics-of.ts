import { ProblemError } from '../http/problem';
import { ANALYTICS } from './analytics-list';
import type { GameAnalytics } from './game-analytics';

export function analyticsOf(game: string): GameAnalytics {
  const analytics = ANALYTICS.find((candidate) => candidate.game === game);
  if (!analytics) throw new ProblemError(404, 'no-analytics', `There are no analytics for ${game}.`);
  return analytics;
}
