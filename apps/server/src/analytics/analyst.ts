import { Injectable } from '@nestjs/common';
import { isoTime } from '#game/time';
import type { AnalyticsFilter, Basis } from '#protocol/figures';
import { Catalog } from '../catalog/catalog';
import type { Caller } from '../players/caller';
import { Projections } from '../projections/projections';
import type { Query } from '../projections/query';
import { Clock } from '../runtime/clock';
import { gameNamed } from '../runtime/games';
import { analyticsOf } from './analytics-of';
import { filterOf } from './filter';
import type { LevelCard, Question } from './game-analytics';

/** Puts questions to the read models, each with its filter and what is published, and dates the answers. */
@Injectable()
export class Analyst {
  private readonly cards = new WeakMap<object, readonly LevelCard[]>();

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

  async question(game: string, filter: AnalyticsFilter, caller: Pick<Caller, 'designer'> | null): Promise<Question> {
    const { rules, rulesVersion: version, library } = await this.catalog.refresh(gameNamed(game));
    const levels = this.cardsOf(game, library);
    const designer = caller?.designer ?? false;
    return { game, filter: filterOf(filter), now: this.clock.now(), rules, version, levels, designer };
  }

  cardsOf(game: string, library: unknown): readonly LevelCard[] {
    const analytics = analyticsOf(game);
    if (!analytics.cards) return [];
    const cards = this.cards.get(library as object) ?? analytics.cards(library);
    this.cards.set(library as object, cards);
    return cards;
  }
}
