import { Injectable } from '@nestjs/common';
import type { Game, Population } from '#game/game';
import { patchBetween } from '#game/merge-patch';
import { isoTime } from '#game/time';
import type { RulesVersion } from '#protocol/catalog';
import type { ResponseOf } from '#protocol/route';
import { prediction as storedPrediction, type getRulesHistory } from '#protocol/tuning';
import { Analyst, cardsOf } from '../analytics/analyst';
import { isOpenToVisitors } from '../analytics/secrets';
import { Catalog } from '../catalog/catalog';
import type { GameCatalog } from '../catalog/game-catalog';
import { ruleDefaults } from '../catalog/in-force';
import { levelChangesPage } from '../catalog/level-changes';
import { openSchedules } from '../catalog/schedule';
import { CodedError } from '../errors';
import type { Asked } from '../players/caller';
import { newestFirst } from '../runtime/cursor';
import { Staff } from '../staff/staff';
import { showSchedule } from './timetable';
import { observedQuery, type PredictedVersion } from './tuning.queries';

const LEVEL_CHANGES_SHOWN = 5;

export function showRules({ history, rulesVersion }: GameCatalog, version = rulesVersion): RulesVersion {
  const published = history[version - 1];
  if (!published) throw new CodedError('missing', 'version-not-found', `The rules go up to version ${history.length}.`);
  const { rules, note, at, base, arm, shipped, schedule: scheduled } = published;
  const changes = patchBetween(history[base - 1]?.rules ?? rules, rules);
  const origin = { baseVersion: base || undefined, arm, shipped, scheduled };
  return { version, rules, note, publishedAt: isoTime(at), changes, ...origin };
}

/** The versions of a game's rules, each with what was predicted of it beside what happened. */
@Injectable()
export class RulesHistory {
  constructor(
    private readonly catalog: Catalog,
    private readonly analyst: Analyst,
    private readonly staff: Staff,
  ) {}

  async page(
    game: Game,
    { query: { cursor, limit, population }, caller, reply }: Asked<typeof getRulesHistory>,
  ): Promise<ResponseOf<typeof getRulesHistory>> {
    const catalog = await this.catalog.refresh(game);
    const page = newestFirst(catalog.history, { cursor: cursor?.toString(), limit }, ({ arm }) => !arm);
    const maySee = (predicted: Population): boolean =>
      !!caller?.staff || [predicted, population ?? predicted].every((each) => isOpenToVisitors(game, each));
    const versions = page.items.map((published) => {
      const { data } = storedPrediction.safeParse(published.prediction);
      return { ...published, prediction: data && maySee(data.population) ? data : null };
    });

    const predicted = versions.flatMap(({ version, rules, library, prediction }): PredictedVersion[] => {
      if (!prediction) return [];
      const keys = prediction.figures.map(({ key }) => key);
      const levels = cardsOf(game, library);
      return [{ version, rules, levels, keys, population: population ?? prediction.population }];
    });
    const asker = { query: { population: 'human' }, caller, reply } as const;
    const { asOf, behind, observed } = await this.analyst.askUnchecked(observedQuery, game.id, asker, {
      versions: predicted,
    });

    const authorOf = await this.staff.authorsFor(caller);
    const items = versions.map(({ version, actor, inForce, prediction }) => {
      const figures = (prediction?.figures ?? []).map((figure) => ({
        ...figure,
        observed: observed.get(version)?.get(figure.key) ?? { value: null, n: 0 },
      }));
      return {
        ...showRules(catalog, version),
        author: authorOf(actor),
        inForce,
        levelChanges: levelChangesPage(game, catalog, { rulesVersion: version, limit: LEVEL_CHANGES_SHOWN }, authorOf),
        prediction: prediction ? { ...prediction, figures } : null,
      };
    });
    const defaults = ruleDefaults(game, catalog.library);
    const upcoming = openSchedules(catalog).map((each) => ({ ...showSchedule(each), author: authorOf(each.actor) }));
    return { asOf, behind, items, next: page.next, upcoming, defaults };
  }
}
