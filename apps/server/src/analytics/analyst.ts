import { Injectable, Module } from '@nestjs/common';
import type { LevelCard } from '#game/attempts';
import type { Game } from '#game/game';
import { isoTime } from '#game/time';
import type { AnalyticsFilter, Basis } from '#protocol/figures';
import { Catalog } from '../catalog/catalog';
import { CatalogModule } from '../catalog/catalog.module';
import type { Caller } from '../players/caller';
import { Projections } from '../projections/projections';
import type { Query } from '../projections/query';
import { Clock } from '../runtime/clock';
import { gameNamed } from '../runtime/games';
import { memoised } from '../runtime/memoised';
import { filterOf } from './filter';
import type { Question } from './question';

const cardsByLibrary = memoised(({ attempts }: Game) => memoised((library: object) => attempts?.levels(library) ?? []));

export function cardsOf(game: Game, library: unknown): readonly LevelCard[] {
  return game.attempts ? cardsByLibrary(game)(library as object) : [];
}

/** Puts questions to the read models, each with its filter and what is published, and dates the answers. */
@Injectable()
export class Analyst {
  constructor(
    private readonly catalog: Catalog,
    private readonly projections: Projections,
    private readonly clock: Clock,
  ) {}

  /** `query` gets the `Question` with `extra` spread into it. */
  async ask<Extra extends object, Output extends object>(
    query: Query<Question & Extra, Output>,
    game: string,
    filter: AnalyticsFilter,
    caller: Pick<Caller, 'designer'> | null,
    extra: Extra,
  ): Promise<Basis & Output> {
    const question = await this.question(game, filter, caller);
    const { value, asOf, behind } = await this.projections.read(query, { ...question, ...extra });
    return { population: filter.population, asOf: isoTime(asOf), behind, ...value };
  }

  private async question(
    id: string,
    filter: AnalyticsFilter,
    caller: Pick<Caller, 'designer'> | null,
  ): Promise<Question> {
    const game = gameNamed(id);
    const { rules, rulesVersion: version, library } = await this.catalog.refresh(game);
    const levels = cardsOf(game, library);
    const designer = caller?.designer ?? false;
    return { game: id, filter: filterOf(filter), now: this.clock.now(), rules, version, levels, designer };
  }
}

@Module({ imports: [CatalogModule], providers: [Analyst], exports: [Analyst] })
export class AnalyticsModule {}
