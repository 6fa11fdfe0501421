import type { Expression } from 'kysely';
import type { Viewer } from '#game/game';
import { ANALYTICS } from '../analytics/analytics-list';
import { firstAttemptSlice } from '../analytics/difficulty/first-attempt-slice';
import type { SliceScope } from '../analytics/slice';
import { CodedError, designerOnly } from '../errors';
import { achievementSlice } from '../profiles/achievements/slice';

/** The query of the match ids that a slice's text names. Slices are part of the analytics, and as closely held. */
export function selectSlice<Schema>(
  text: string,
  { game, ...scope }: Omit<SliceScope<Schema>, 'game'> & { game: string | undefined },
  { designer }: Viewer,
  demo: boolean,
): Expression<unknown> {
  if (!designer && !demo) throw designerOnly('list these');
  if (game === undefined) throw new CodedError('invalid', 'invalid-slice', 'Give the `game` that the slice came from.');
  const [, name, params] = /^([^:]*):?(.*)$/s.exec(text) ?? [];
  const own = ANALYTICS.find((analytics) => analytics.game === game)?.slices ?? [];
  const slice = [firstAttemptSlice, achievementSlice, ...own].find((candidate) => candidate.name === name);
  if (!slice)
    throw new CodedError('invalid', 'invalid-slice', `This is no slice of ${game}. Take one from its analytics.`);
  if (slice.designerOnly && !designer) throw designerOnly('list these');
  const given = Object.fromEntries(new URLSearchParams(params));
  if (Object.values(given).some((value) => value.includes('\0'))) {
    throw new CodedError('invalid', 'invalid-slice', 'A slice cannot hold a NUL character.');
  }
  return slice.select({ ...scope, game } as unknown as SliceScope<never>, given);
}
