import { randomUUID } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import { GAMES } from '#engines/registry';
import { SYSTEM, type Game } from '#game/game';
import type { AnalyticsFilter } from '#protocol/figures';
import { periodOf } from '../analytics/filter';
import { CodedError } from '../errors';
import { DESIGNER_ID } from '../players/built-in';
import { Clock } from '../runtime/clock';
import { digestOf } from '../runtime/digest';
import { Log } from '../runtime/log';
import { Settings } from '../settings/settings';
import { DEMO_SPAN_MS } from '../simulation/demo-folder';
import { candidateRules } from './candidate';
import { Catalog } from './catalog';
import { CatalogWriter, levelAppends, rulesEvent } from './catalog-writer';
import type { Edition } from './edition';
import { Forecaster } from './forecaster';
import { shippedLevels, shippedNotice } from './shipped';

export interface RulesChange extends Partial<AnalyticsFilter> {
  readonly baseVersion: number;
  readonly changes: object;
  readonly note: string;
  readonly commandId?: string;
}

/** Publishes versions of the rules, of which the first comes with the shipped levels. */
@Injectable()
export class Publisher implements OnModuleInit {
  constructor(
    private readonly catalog: Catalog,
    private readonly writer: CatalogWriter,
    private readonly clock: Clock,
    private readonly settings: Settings,
    private readonly modules: ModuleRef,
    private readonly log: Log,
  ) {}

  /** A new store gets each game's shipped levels and default rules. Any other is only told when those files change. */
  async onModuleInit(): Promise<void> {
    const at = this.clock.now() - (this.settings.demo ? DEMO_SPAN_MS : 0);
    for (const game of GAMES) {
      await this.writer.write(game, { actor: SYSTEM.id, at }, (edition) => {
        if (edition.rulesVersion === 0) {
          const rules = rulesEvent(edition, game.defaultRules, 'The rules as shipped.');
          return levelAppends(shippedLevels(game), { kind: 'shipped' }, [rules]);
        }
        const notice = shippedNotice(game, edition, this.settings);
        if (notice) this.log.warn(notice);
        return [];
      });
    }
  }

  /** Only the demo passes `at`. Gives the new version's number. */
  async publishRules(game: Game, change: RulesChange, at = this.clock.now()): Promise<number> {
    const { baseVersion, changes, note, commandId = randomUUID(), ...filter } = change;
    // A period that ends before it starts is refused, where a prediction that fails is only left out.
    periodOf(filter);
    const digest = digestOf('rules', { baseVersion, changes, note });
    const isRepeat = ({ history }: Edition): boolean => {
      const first = history.find((published) => published.commandId === commandId);
      if (!first || first.digest === digest) return !!first;
      throw new CodedError('conflict', 'command-id-reused', 'This commandId has already published other changes.');
    };
    const candidateOn = (edition: Edition): object => {
      if (edition.rulesVersion === baseVersion) return candidateRules(game, edition, changes);
      const detail = `The rules are at version ${edition.rulesVersion}, not ${baseVersion}. Look at what changed, then try again.`;
      throw new CodedError('conflict', 'stale-base-version', detail);
    };

    const base = await this.catalog.refresh(game);
    if (isRepeat(base)) return baseVersion + 1;
    const prediction = await this.predict(game, base.rules, candidateOn(base), filter);
    await this.writer.write(game, { actor: DESIGNER_ID, at, commandId, digest }, (edition) =>
      isRepeat(edition) ? [] : [[rulesEvent(edition, candidateOn(edition), note, prediction)]],
    );
    return baseVersion + 1;
  }

  /** Rules must stay publishable while the read models are down. */
  private async predict(...asked: Parameters<Forecaster['predict']>): Promise<object | null> {
    try {
      return await this.modules.get(Forecaster, { strict: false }).predict(...asked);
    } catch (err) {
      this.log.warn({ err, game: asked[0].id }, 'The rules are published without a prediction');
      return null;
    }
  }
}
