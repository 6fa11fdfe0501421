import { Injectable, Module } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import type { LevelCard } from '#game/attempts';
import type { Game } from '#game/game';
import { isoTime } from '#game/time';
import type { AnalyticsFilter, Basis } from '#protocol/figures';
import { catalogUnder } from '../catalog/arms';
import { Catalog } from '../catalog/catalog';
import { CatalogModule } from '../catalog/catalog.module';
import { departureOf } from '../http/departure';
import { DESIGNER_TOKEN_MEMBER } from '../players/built-in';
import type { Caller } from '../players/caller';
import { Projections } from '../projections/projections';
import type { Query } from '../projections/query';
import { Clock } from '../runtime/clock';
import { gameNamed } from '../runtime/games';
import { memoised } from '../runtime/memoised';
import { filterOf } from './filter';
import type { Question } from './question';
import { reportedLevelsQuery } from './reported/levels';
import { admitAnalyst } from './secrets';

const cardsByLibrary = memoised(({ attempts }: Game) => memoised((library: object) => attempts?.levels(library) ?? []));

export function cardsOf(game: Game, library: unknown): readonly LevelCard[] {
  // A reported game has no library: its attempts name its levels.
  return game.attempts && !game.reported ? cardsByLibrary(game)(library as object) : [];
}

export interface Asker {
  readonly query: AnalyticsFilter;
  readonly caller: Pick<Caller, 'designer' | 'staff'> | null;
  /** The question is dropped if this one's client leaves. */
  readonly reply?: Pick<FastifyReply, 'raw'>;
}

/** For a question that Kibitz asks itself. */
export const ALL_SEEING: Asker['caller'] = { designer: true, staff: DESIGNER_TOKEN_MEMBER };

/** Puts questions to the read models, each with its filter and what is published, and dates the answers. */
@Injectable()
export class Analyst {
  constructor(
    private readonly catalog: Catalog,
    private readonly projections: Projections,
    private readonly clock: Clock,
  ) {}

  /** `read` gets the `Question` with `extra` spread into it. */
  async ask<Extra extends object, Output extends object>(
    read: Query<Question & Extra, Output>,
    game: string,
    asker: Asker,
    extra: Extra,
  ): Promise<Basis & Output> {
    admitAnalyst(gameNamed(game), asker.query.population, !!asker.caller?.staff);
    return this.askUnchecked(read, game, asker, extra);
  }

  /** For code that decides by itself who is shown the answer. */
  async askUnchecked<Extra extends object, Output extends object>(
    read: Query<Question & Extra, Output>,
    game: string,
    { query, caller, reply }: Asker,
    extra: Extra,
  ): Promise<Basis & Output> {
    const named = gameNamed(game);
    const catalog = await this.catalog.refresh(named);
    const { rules, rulesVersion: version } = catalog;
    const { library } = catalogUnder(named, catalog, query.rulesVersion);
    const signal = reply && departureOf(reply.raw);
    const reported = named.reported && (await this.projections.read(reportedLevelsQuery, game, { signal }));
    const { levels = cardsOf(named, library), ...missing } = reported?.value ?? {};
    const armVersions = catalog.experiments.flatMap(({ arms }) => arms.map(({ version }) => version));
    const published = { rules, version, armVersions, levels };
    const question = {
      game,
      filter: filterOf(query, catalog),
      now: this.clock.now(),
      designer: caller?.designer ?? false,
    };
    const { value, asOf, behind } = await this.projections.read(
      read,
      { ...published, ...question, ...extra },
      { signal, waitMs: reported?.behind ? 0 : undefined },
    );
    return {
      population: query.population,
      asOf: isoTime(asOf),
      behind: behind || !!reported?.behind,
      ...missing,
      ...value,
    };
  }
}

@Module({ imports: [CatalogModule], providers: [Analyst], exports: [Analyst] })
export class AnalyticsModule {}
