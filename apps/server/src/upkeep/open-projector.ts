import { Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { GAMES } from '#engines/registry';
import type { Projection } from '../projections/projection';
import { Projector, type ProjectorParts } from '../projections/projector/projector';
import { prepareStorage, schemaOf, type Prepared } from '../projections/storage/prepare';
import type { Where } from '../projections/storage/storage';
import { PROJECTIONS } from './projection-list';

@Module({ providers: [...PROJECTIONS] })
class ProjectorModule {}

export interface OpenProjector extends Prepared, Pick<ProjectorParts, 'schema'> {
  readonly projector: Projector;
}

interface Options extends Pick<ProjectorParts, 'store' | 'onApplied'> {
  /** Empties the read models, and says why. */
  readonly emptyBecause?: string;
}

async function listedProjections(): Promise<Projection[]> {
  const context = await NestFactory.createApplicationContext(ProjectorModule, { logger: false, abortOnError: false });
  return PROJECTIONS.map((provider) => context.get(provider));
}

/** A projector of every listed projection. Whoever opens it destroys `storage.db`. */
export async function openProjector(where: Where, options: Options): Promise<OpenProjector> {
  const projections = await listedProjections();
  const schema = schemaOf(projections, GAMES);
  const { storage, emptied } = await prepareStorage(where, schema, options.store.logId, options.emptyBecause);
  const projector = new Projector({ ...options, storage, schema, games: GAMES, projections });
  return { projector, storage, schema, emptied };
}
