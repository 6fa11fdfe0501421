import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Game } from '#game/game';
import type { AnalyticsFilter } from '#protocol/figures';
import { periodOf } from '../analytics/filter';
import { candidateRules } from '../catalog/candidate';
import { Catalog } from '../catalog/catalog';
import { CatalogWriter, rulesEvent } from '../catalog/catalog-writer';
import type { GameCatalog } from '../catalog/game-catalog';
import { CodedError } from '../errors';
import { DESIGNER_ID } from '../players/built-in';
import { Clock } from '../runtime/clock';
import { digestOf } from '../runtime/digest';
import { Log } from '../runtime/log';
import { Tuner } from './tuner';

export interface RulesChange extends Partial<AnalyticsFilter> {
  readonly baseVersion: number;
  readonly changes: object;
  readonly note: string;
  readonly commandId?: string;
}

/** Publishes versions of the rules, each with what is predicted of it. */
@Injectable()
export class Publisher {
  constructor(
    private readonly catalog: Catalog,
    private readonly writer: CatalogWriter,
    private readonly clock: Clock,
    private readonly tuner: Tuner,
    private readonly log: Log,
  ) {}

  /** Only the demo passes `at`. Gives the new version's number. */
  async publishRules(game: Game, change: RulesChange, at = this.clock.now()): Promise<number> {
    const { baseVersion, changes, note, commandId = randomUUID(), ...filter } = change;
    // A period that ends before it starts is refused, where a prediction that fails is only left out.
    periodOf(filter);
    const digest = digestOf('rules', { baseVersion, changes, note });
    const isRepeat = ({ history }: GameCatalog): boolean => {
      const first = history.find((published) => published.commandId === commandId);
      if (!first || first.digest === digest) return !!first;
      throw new CodedError('conflict', 'command-id-reused', 'This commandId has already published other changes.');
    };
    const candidateOn = (catalog: GameCatalog): object => {
      if (catalog.rulesVersion === baseVersion) return candidateRules(game, catalog, changes);
      const detail = `The rules are at version ${catalog.rulesVersion}, not ${baseVersion}. Look at what changed, then try again.`;
      throw new CodedError('conflict', 'stale-base-version', detail);
    };

    const base = await this.catalog.refresh(game);
    if (isRepeat(base)) return baseVersion + 1;
    const prediction = await this.predict(game, base.rules, candidateOn(base), filter);
    await this.writer.write(game, { actor: DESIGNER_ID, at, commandId, digest }, (catalog) =>
      isRepeat(catalog) ? [] : [[rulesEvent(catalog, candidateOn(catalog), note, prediction)]],
    );
    return baseVersion + 1;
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
