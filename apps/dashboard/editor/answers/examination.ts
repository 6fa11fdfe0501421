import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { Draft } from '#game/editing';
import { examineDraft, type Examination } from '#protocol/editor';
import { pause } from '@/browser/timers';
import { client } from '@/data/client';

/** Long enough to skip the cells in the middle of a drag. */
const DEBOUNCE_MS = 40;

export interface Answers {
  /** Of the draft as it stands. */
  readonly current: Examination | undefined;
  /** That, or while it is awaited, the one before. */
  readonly latest: Examination | undefined;
  /** Of the draft as it stands: undefined while it is awaited, and null if there is none. */
  readonly score: number | null | undefined;
  readonly error: Error | null;
  readonly retry: () => void;
}

/** A newer draft aborts the request for the older, which ends its search. */
function useExamination(game: string, draft: Draft, predict: boolean, enabled: boolean): UseQueryResult<Examination> {
  return useQuery({
    queryKey: ['examination', game, JSON.stringify(draft), predict],
    queryFn: async ({ signal }) => {
      if (!predict) await pause(DEBOUNCE_MS);
      return client.call(examineDraft, { params: { game }, body: { draft, predict }, signal });
    },
    enabled,
    placeholderData: keepPreviousData,
    gcTime: 0,
    // Coming back to the tab is when to learn that someone else has changed the level.
    refetchOnWindowFocus: !predict,
    refetchOnReconnect: true,
  });
}

const currentOf = ({ data, isPlaceholderData }: UseQueryResult<Examination>): Examination | undefined =>
  isPlaceholderData ? undefined : data;

/** The verdict comes first, since a prediction takes longer. */
export function useAnswers(game: string, draft: Draft): Answers {
  const quick = useExamination(game, draft, false, true);
  const current = currentOf(quick);
  const predictable = current?.fault === null;
  const full = useExamination(game, draft, true, predictable);
  const error = quick.error ?? full.error;
  const predicted = currentOf(full);
  const none = error !== null || predicted !== undefined || (current !== undefined && !predictable);
  return {
    current,
    latest: quick.data,
    score: predicted?.forecast?.score ?? (none ? null : undefined),
    error,
    retry: () => void (quick.error ? quick : full).refetch(),
  };
}
