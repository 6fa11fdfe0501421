import type { UseQueryResult } from '@tanstack/react-query';
import { createContext, use } from 'react';
import { MIN_PLAYERS } from '#analytics/confidence';
import { POPULATIONS, type Population } from '#game/game';
import type { getAudience } from '#protocol/analytics';
import type { RulesVersion } from '#protocol/catalog';
import type { Experiment } from '#protocol/experiments';
import type { AnalyticsFilter } from '#protocol/figures';
import type { RequestOf, ResponseOf, Route } from '#protocol/route';
import type { GameDescription } from '#protocol/server';
import { useUrlChoice, useUrlNumber, useUrlText } from '@/browser/url';
import { useApi } from '@/data/api';

export const REFRESH_MS = 5000;
/** For answers that re-score history or run the solver. */
export const SLOW_REFRESH_MS = 30_000;

export type Audience = ResponseOf<typeof getAudience>;

/** What all the parts of a game's page share. */
export interface Scope {
  readonly game: string;
  readonly description: GameDescription;
  /** What is counted. */
  readonly filter: AnalyticsFilter;
  /** What links carry along: the population, and whatever else the reader chose. */
  readonly chosen: Partial<AnalyticsFilter>;
  readonly current: RulesVersion;
  /** The newest first. */
  readonly experiments: readonly Experiment[];
}

export const ScopeContext = createContext<Scope | null>(null);

export function useScope(): Scope {
  const scope = use(ScopeContext);
  if (!scope) throw new Error('This belongs inside a GamePage.');
  return scope;
}

export function useChosenFilter(): Partial<AnalyticsFilter> {
  return {
    population: useUrlChoice('population', POPULATIONS),
    from: useUrlText('from'),
    to: useUrlText('to'),
    rulesVersion: useUrlNumber('rulesVersion'),
    arms: useUrlChoice('arms', ['all'] as const),
  };
}

/** A reported game has one population, and its attempts belong to no version of the rules. */
export function filterFor(
  game: GameDescription | undefined,
  chosen: Partial<AnalyticsFilter>,
): Partial<AnalyticsFilter> {
  return game?.reported ? { from: chosen.from, to: chosen.to, population: 'human' } : chosen;
}

/** People, unless too few have played and simulated players have. */
export function openingPopulation({ human, simulated }: Audience): Population {
  return human < MIN_PLAYERS && simulated > 0 ? 'simulated' : 'human';
}

/** An answer that keeps up with play. */
export function useLive<R extends Route>(
  route: R,
  request: RequestOf<R>,
  refetchInterval = REFRESH_MS,
): UseQueryResult<ResponseOf<R>> {
  return useApi<Route>(route, request as RequestOf<Route>, { refetchInterval, keepPrevious: true }) as UseQueryResult<
    ResponseOf<R>
  >;
}
