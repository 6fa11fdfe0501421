import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { CatalogEvent } from '#game/catalog';
import type { Game } from '#game/game';
import type { publishRules } from '#protocol/catalog';
import type { AnalyticsFilter } from '#protocol/figures';
import type { ResponseOf } from '#protocol/route';
import { candidateRules, refuseStaleBase, respelled } from '../catalog/candidate';
import { Catalog } from '../catalog/catalog';
import { CatalogWriter, isRepeat, rulesEvent } from '../catalog/catalog-writer';
import type { GameCatalog } from '../catalog/game-catalog';
import { ARMS_KEEP_RULES, refuseDuringExperiment } from '../catalog/undisturbed';
import { Clock } from '../runtime/clock';
import { digestOf } from '../runtime/digest';
import { Log } from '../runtime/log';
import { periodOf } from '../runtime/period';
import { showRules } from './rules-history';
import { scheduleEvents, stillGoingBack, windowOf } from './timed-change';
import { showSchedule } from './timetable';
import { Tuner } from './tuner';

export interface RulesChange extends Partial<AnalyticsFilter> {
  readonly baseVersion: number;
  readonly changes: object;
  readonly note: string;
  readonly startsAt?: string | null;
  readonly endsAt?: string | null;
  readonly commandId?: string;
}

/** Publishes versions of the rules, now or at a set time, each with what is predicted of it. */
@Injectable()
export class Publisher {
  constructor(
    private readonly catalog: Catalog,
    private readonly writer: CatalogWriter,
    private readonly clock: Clock,
    private readonly tuner: Tuner,
    private readonly log: Log,
  ) {}

  /** Only the demo passes `at`. */
  async publishRules(
    game: Game,
    change: RulesChange,
    by: string,
    at = this.clock.now(),
  ): Promise<ResponseOf<typeof publishRules>> {
    const { baseVersion, changes, note, startsAt, endsAt, commandId = randomUUID(), ...filter } = change;
    // A period that ends before it starts is refused, where a prediction that fails is only left out.
    periodOf(filter);
    const digest = digestOf('rules', { baseVersion, changes, note, startsAt, endsAt });
    const stamp = { actor: by, at, commandId, digest };
    const candidateOn = (catalog: GameCatalog): object => {
      refuseStaleBase(catalog, baseVersion);
      refuseDuringExperiment(catalog, ARMS_KEEP_RULES);
      return candidateRules(game, catalog, changes);
    };

    const base = await this.catalog.refresh(game);
    if (isRepeat(base, stamp)) return answerTo(base, commandId);
    const window = windowOf(change, at);
    const prediction = await this.predict(game, base.rules, candidateOn(base), filter);
    const plan = (catalog: GameCatalog): CatalogEvent[] => {
      const rules = candidateOn(catalog);
      if (!window) return [rulesEvent(catalog, rules, note, prediction)];
      return scheduleEvents(
        game,
        catalog,
        { ...window, changes: respelled(game, catalog, changes), note, prediction },
        at,
      );
    };
    await this.writer.write(game, stamp, (catalog) => (isRepeat(catalog, stamp) ? [] : [plan(catalog)]));
    const warnings = window ? [] : stillGoingBack(base, respelled(game, base, changes));
    return { ...answerTo(this.catalog.current(game), commandId), ...(warnings.length > 0 && { warnings }) };
  }

  /** Rules must stay publishable while the read models are down. */
  private async predict(...asked: Parameters<Tuner['predict']>): Promise<object | null> {
    try {
      return await this.tuner.predict(...asked);
    } catch (err) {
      this.log.warn({ err, game: asked[0].id }, 'The rules are published without a prediction');
      return null;
    }
  }
}

/** The version that the command published; for a change to come, the current one. */
function answerTo(catalog: GameCatalog, commandId: string): ResponseOf<typeof publishRules> {
  const published = catalog.history.find((each) => each.commandId === commandId);
  const schedule = catalog.schedules.find((each) => each.commandId === commandId);
  return { ...showRules(catalog, published?.version), schedule: schedule && showSchedule(schedule) };
}
