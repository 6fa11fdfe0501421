import { Module, type OnModuleInit } from '@nestjs/common';
import { GAMES } from '#engines/registry';
import { SYSTEM } from '#game/game';
import { Clock } from '../runtime/clock';
import { Log } from '../runtime/log';
import { DEMO_SPAN_MS, Settings } from '../settings/settings';
import { Catalog } from './catalog';
import { CatalogWriter, levelAppends, rulesEvent } from './catalog-writer';
import { LevelPublisher } from './level-publisher';
import { LevelsController } from './levels.controller';
import { shippedLevels, shippedNotice } from './shipped';

@Module({
  controllers: [LevelsController],
  providers: [Catalog, CatalogWriter, LevelPublisher],
  exports: [Catalog, CatalogWriter, LevelPublisher],
})
export class CatalogModule implements OnModuleInit {
  constructor(
    private readonly writer: CatalogWriter,
    private readonly clock: Clock,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  /** A new store gets each game's shipped levels and default rules. Any other is only told when those files change. */
  async onModuleInit(): Promise<void> {
    const at = this.clock.now() - (this.settings.demo ? DEMO_SPAN_MS : 0);
    for (const game of GAMES) {
      await this.writer.write(game, { actor: SYSTEM.id, at }, (catalog) => {
        if (catalog.rulesVersion === 0) {
          const rules = rulesEvent(catalog, game.defaultRules, 'The rules as shipped.');
          return levelAppends(shippedLevels(game), { kind: 'shipped' }, [rules]);
        }
        const notice = shippedNotice(game, catalog, this.settings);
        if (notice) this.log.warn(notice);
        return [];
      });
    }
  }
}
