import type { Expression } from 'kysely';
import type { Game, Viewer } from '#game/game';
import { admitAnalyst } from '../analytics/secrets';
import type { Slice, SliceScope } from '../analytics/slice';
import { partsOf } from '../charts/parts';
import { CodedError, staffOnly } from '../errors';
import { ARM_SLICES } from '../experiments/slices';
import { achievementSlice } from '../profiles/achievements/queries';
import { gameNamed } from '../runtime/games';
import type { Settings } from '../settings/settings';
import type { ListQuery } from './scope';

function sliceNamed(game: Game, name: string | undefined): Slice | undefined {
  return [achievementSlice, ...ARM_SLICES, ...partsOf(game).flatMap(({ slices }) => slices)].find(
    (slice) => slice.name === name,
  );
}

/** The filters that the list itself applies: a player who began in a period may have come back after it. */
export function listFilters(asked: ListQuery): ListQuery {
  const slice = asked.game === undefined ? undefined : sliceNamed(gameNamed(asked.game), asked.slice?.split(':')[0]);
  return slice?.ofPlayers ? { ...asked, from: undefined, to: undefined, rulesVersion: undefined } : asked;
}

/** The query of the match ids that a slice's text names. Slices are part of the analytics, and as closely held. */
export function selectSlice<Schema>(
  text: string,
  { game, ...scope }: Omit<SliceScope<Schema>, 'game' | 'dialect'> & { game: string | undefined },
  { designer, staff }: Viewer,
  { demo, databaseUrl }: Settings,
): Expression<unknown> {
  if (!staff && !demo) throw staffOnly('analyst', 'list these');
  if (game === undefined) throw new CodedError('invalid', 'invalid-slice', 'Give the `game` that the slice came from.');
  const [, name, params] = /^([^:]*):?(.*)$/s.exec(text) ?? [];
  const named = gameNamed(game);
  admitAnalyst(named, scope.filter.population, staff);
  const slice = sliceNamed(named, name);
  if (!slice)
    throw new CodedError('invalid', 'invalid-slice', `This is no slice of ${game}. Take one from its analytics.`);
  if (slice.designerOnly && !designer) throw staffOnly('designer', 'list these');
  const given = Object.fromEntries(new URLSearchParams(params));
  if (Object.values(given).some((value) => value.includes('\0'))) {
    throw new CodedError('invalid', 'invalid-slice', 'A slice cannot hold a NUL character.');
  }
  const dialect = databaseUrl ? 'postgres' : 'sqlite';
  return slice.select({ ...scope, dialect, game: named } as unknown as SliceScope<never>, given);
}
