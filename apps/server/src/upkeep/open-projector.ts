import { countersProjection } from '../analytics/counters/counters';
import { attemptsProjection } from '../analytics/difficulty/attempts';
import { parProjection } from '../analytics/par/results';
import { reportedProjection } from '../analytics/reported/projection';
import { retentionProjection } from '../analytics/retention/projection';
import { armsProjection } from '../experiments/projection';
import { EXTENSIONS } from '../games/extensions';
import { achievementsProjection } from '../profiles/achievements/feats';
import { resultsProjection, standingsProjection } from '../profiles/leaderboards/projections';
import { totalsProjection } from '../profiles/totals';
import { matchesProjection } from '../projections/matches/matches.projection';
import type { Projection } from '../projections/projection';
import { Projector, type ProjectorParts } from '../projections/projector/projector';
import { prepareStorage, schemaOf, type Prepared } from '../projections/storage/prepare';
import type { Where } from '../projections/storage/storage';
import { hostedGames } from '../runtime/games';

export const PROJECTIONS: readonly Projection[] = [
  matchesProjection,
  attemptsProjection,
  parProjection,
  reportedProjection,
  countersProjection,
  retentionProjection,
  armsProjection,
  totalsProjection,
  resultsProjection,
  standingsProjection,
  achievementsProjection,
  ...EXTENSIONS.flatMap(({ projections }) => projections),
];

export interface OpenProjector extends Prepared, Pick<ProjectorParts, 'schema'> {
  readonly projector: Projector;
}

interface Options extends Pick<ProjectorParts, 'store' | 'onApplied'> {
  /** Empties the read models, and says why. */
  readonly emptyBecause?: string;
}

/** A projector of every listed projection. Whoever opens it destroys `storage.db`. */
export async function openProjector(where: Where, options: Options): Promise<OpenProjector> {
  const games = hostedGames();
  const schema = schemaOf(PROJECTIONS, games);
  const { storage, emptied } = await prepareStorage(where, schema, options.store.logId, options.emptyBecause);
  const projector = new Projector({ ...options, storage, schema, games, projections: PROJECTIONS });
  return { projector, storage, schema, emptied };
}
