import { CodedError } from '../errors';
import { ANALYTICS } from './analytics-list';
import type { GameAnalytics } from './game-analytics';

export function analyticsOf(game: string): GameAnalytics {
  const analytics = ANALYTICS.find((candidate) => candidate.game === game);
  if (!analytics) throw new CodedError('missing', 'no-analytics', `There are no analytics for ${game}.`);
  return analytics;
}
