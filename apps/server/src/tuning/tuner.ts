import { Injectable } from '@nestjs/common';
import { MIN_PLAYERS } from '#analytics/index';
import type { Game } from '#game/game';
import { patchBetween } from '#game/merge-patch';
import type { AnalyticsFilter, Measure } from '#protocol/figures';
import type { ResponseOf } from '#protocol/route';
import type { Prediction, previewRules } from '#protocol/tuning';
import { Analyst } from '../analytics/analyst';
import { analyticsOf } from '../analytics/analytics-of';
import { audienceQuery } from '../analytics/analytics.queries';
import { candidateRules } from '../catalog/candidate';
import { Catalog } from '../catalog/catalog';
import type { Forecaster } from '../catalog/forecaster';
import { CodedError } from '../errors';
import type { Caller } from '../players/caller';
import { Projections } from '../projections/projections';
import { previewQuery } from './tuning.queries';

/** A prediction is kept for ever, so it is worth a longer wait for the projector than a chart is. */
const PREDICTION_WAIT_MS = 5000;

/** Re-scores history under candidate rules: on request, and for the prediction that a publication stores. */
@Injectable()
export class Tuner implements Forecaster {
  constructor(
    private readonly catalog: Catalog,
    private readonly analyst: Analyst,
    private readonly projections: Projections,
  ) {}

  async preview(
    game: Game,
    changes: object,
    filter: AnalyticsFilter,
    caller: Caller | null,
  ): Promise<ResponseOf<typeof previewRules>> {
    const edition = await this.catalog.refresh(game);
    const { rules, rulesVersion: baseVersion } = edition;
    const candidate = candidateRules(game, edition, changes, { designer: caller?.designer ?? false });
    const untestable = changesToPlay(game, rules, candidate);
    if (untestable.length > 0) {
      const detail = `${untestable.join(', ')} changes play itself, so past moves say nothing about it. Try it on simulated players: POST /simulations with these changes.`;
      throw new CodedError('unanswerable', 'needs-simulation', detail);
    }
    const change = { rules, candidate };
    const preview = await this.analyst.ask(previewQuery, game.id, filter, caller, change);
    // An id opens its match, and a demo's visitor may open only simulated ones and those that lists show to all.
    const open = caller?.designer || filter.population === 'simulated' || !game.career;
    return { ...preview, baseVersion, changed: open ? preview.changed : [] };
  }

  async predict(
    game: Game,
    rules: object,
    candidate: object,
    asked: Partial<AnalyticsFilter>,
  ): Promise<Prediction | null> {
    if (changesToPlay(game, rules, candidate).length > 0) return null;
    const { value: audience, behind } = await this.projections.read(audienceQuery, game.id, PREDICTION_WAIT_MS);
    if (behind) return null;
    const usual = audience.human >= MIN_PLAYERS || audience.simulated === 0 ? 'human' : 'simulated';
    const filter = { ...asked, population: asked.population ?? usual };
    const change = { rules, candidate };
    const { figures } = await this.analyst.ask(previewQuery, game.id, filter, null, change);
    return {
      ...filter,
      figures: figures.map((figure) => ({ ...figure, before: unlinked(figure.before), after: unlinked(figure.after) })),
    };
  }
}

function changesToPlay(game: Game, before: object, after: object): string[] {
  const changed = Object.keys(patchBetween(before, after));
  return analyticsOf(game.id).playRules.filter((rule) => changed.includes(rule));
}

/** A slice names today's matches in today's form, so it has no place in the log. */
function unlinked({ value, n, players, low, high }: Measure): Measure {
  return { value, n, players, low, high };
}
