import { Injectable } from '@nestjs/common';
import { MIN_PLAYERS } from '#analytics/index';
import { isSolo, type Effect, type Game } from '#game/game';
import { patchBetween } from '#game/merge-patch';
import type { AnalyticsFilter, Measure } from '#protocol/figures';
import type { ResponseOf } from '#protocol/route';
import type { Prediction, previewRules } from '#protocol/tuning';
import { Analyst, type Asker } from '../analytics/analyst';
import { candidateRules } from '../catalog/candidate';
import { Catalog } from '../catalog/catalog';
import { audienceQuery } from '../charts/charts.queries';
import { partsOf } from '../charts/parts';
import { CodedError } from '../errors';
import { extensionOf } from '../games/extensions';
import { Projections } from '../projections/projections';
import { notPrivateQuery, previewQuery } from './tuning.queries';

/** A prediction is kept for ever, so it is worth a longer wait for the projector than a chart is. */
const PREDICTION_WAIT_MS = 5000;

/** Re-scores history under candidate rules: on request, and for the prediction that a publication stores. */
@Injectable()
export class Tuner {
  constructor(
    private readonly catalog: Catalog,
    private readonly analyst: Analyst,
    private readonly projections: Projections,
  ) {}

  async preview(game: Game, changes: object, asker: Asker): Promise<ResponseOf<typeof previewRules>> {
    const { query, caller } = asker;
    const catalog = await this.catalog.refresh(game);
    const { rules, rulesVersion: baseVersion } = catalog;
    const candidate = candidateRules(game, catalog, changes, { designer: caller?.designer ?? false });
    const untestable = needingSimulation(game, rules, candidate);
    if (untestable.length > 0) {
      const why = untestable.some((rule) => (game.affects as Record<string, Effect>)[rule] !== 'play')
        ? 'is not scored by anything that the game declares'
        : 'changes play itself';
      const advice = game.simulation ? ' Try it on simulated players: POST /simulations with these changes.' : '';
      const detail = `${untestable.join(', ')} ${why}, so past moves say nothing about it.${advice}`;
      throw new CodedError('unanswerable', 'needs-simulation', detail);
    }
    const preview = await this.analyst.ask(previewQuery, game.id, asker, { rules, candidate });
    if (caller?.staff) return { ...preview, baseVersion };
    // An id opens its match, so a demo's visitor is given only those that lists would show them.
    const ids = query.population === 'simulated' || !isSolo(game) ? preview.changed.map(({ id }) => id) : [];
    const open = await this.projections.query(notPrivateQuery, ids);
    return { ...preview, baseVersion, changed: preview.changed.filter(({ id }) => open.includes(id)) };
  }

  /** Null when nothing can be claimed. */
  async predict(
    game: Game,
    rules: object,
    candidate: object,
    asked: Partial<AnalyticsFilter>,
  ): Promise<Prediction | null> {
    if (needingSimulation(game, rules, candidate).length > 0) return null;
    const { value: audience, behind } = await this.projections.read(audienceQuery, game.id, {
      waitMs: PREDICTION_WAIT_MS,
    });
    if (behind) return null;
    const usual = audience.human >= MIN_PLAYERS || audience.simulated === 0 ? 'human' : 'simulated';
    const filter = { ...asked, population: asked.population ?? usual };
    const { figures } = await this.analyst.askUnchecked(
      previewQuery,
      game.id,
      { query: filter, caller: null },
      { rules, candidate },
    );
    return {
      ...filter,
      figures: figures.map((figure) => ({ ...figure, before: unlinked(figure.before), after: unlinked(figure.after) })),
    };
  }
}

/** The changed rules that affect play, or that the game gives no way to score again. */
function needingSimulation(game: Game, before: object, after: object): string[] {
  const affects: Partial<Record<string, Effect>> = game.affects;
  const previewable: Partial<Record<Effect, boolean>> = {
    score: partsOf(game).some((part) => 'preview' in part),
    estimate: extensionOf(game) !== undefined,
  };
  return Object.keys(patchBetween(before, after)).filter((rule) => !previewable[affects[rule] ?? 'play']);
}

/** A slice names today's matches in today's form, so it has no place in the log. */
function unlinked({ value, n, players, low, high }: Measure): Measure {
  return { value, n, players, low, high };
}
