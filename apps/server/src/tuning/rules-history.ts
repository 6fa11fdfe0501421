import { Injectable } from '@nestjs/common';
import type { Game } from '#game/game';
import type { InputOf, ResponseOf } from '#protocol/route';
import { prediction as storedPrediction, type getRulesHistory } from '#protocol/tuning';
import { Analyst } from '../analytics/analyst';
import { Catalog } from '../catalog/catalog';
import { levelChangesPage } from '../catalog/level-changes';
import { showRules } from '../catalog/rules.controller';
import type { Caller } from '../players/caller';
import { observedQuery, type Trial } from './tuning.queries';

const LEVEL_CHANGES_SHOWN = 5;

/** The versions of a game's rules, each with what was predicted of it beside what happened. */
@Injectable()
export class RulesHistory {
  constructor(
    private readonly catalog: Catalog,
    private readonly analyst: Analyst,
  ) {}

  async page(
    game: Game,
    { cursor, limit, population }: InputOf<typeof getRulesHistory>['query'],
    caller: Caller | null,
  ): Promise<ResponseOf<typeof getRulesHistory>> {
    const edition = await this.catalog.refresh(game);
    const { history } = edition;
    const newest = Math.min(cursor ?? history.length, history.length);
    const older = Math.max(0, newest - limit);
    const versions = history
      .slice(older, newest)
      .reverse()
      .map((published) => ({
        ...published,
        previous: history[published.version - 2],
        prediction: storedPrediction.safeParse(published.prediction).data ?? null,
      }));

    const trials = versions.flatMap(({ version, previous, rules, library, prediction }): Trial[] => {
      if (!prediction || !previous) return [];
      const keys = prediction.figures.map(({ key }) => key);
      const levels = this.analyst.cardsOf(game.id, library);
      return [
        { version, previous: previous.rules, rules, levels, keys, population: population ?? prediction.population },
      ];
    });
    const anyone = { population: 'human' } as const;
    const { asOf, behind, observed } = await this.analyst.ask(observedQuery, game.id, anyone, caller, { trials });

    const items = versions.map(({ version, inForce, prediction }) => {
      const figures = (prediction?.figures ?? []).map((figure) => ({
        ...figure,
        observed: observed.get(version)?.get(figure.key) ?? { value: null, n: 0 },
      }));
      return {
        ...showRules(edition, version),
        inForce,
        levelChanges: levelChangesPage(game, edition, { rulesVersion: version, limit: LEVEL_CHANGES_SHOWN }),
        prediction: prediction ? { ...prediction, figures } : null,
      };
    });
    const defaults = game.levels?.ruleDefaults?.(edition.library) ?? {};
    return { asOf, behind, items, next: older > 0 ? String(older) : null, defaults };
  }
}
