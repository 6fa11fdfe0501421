import { Inject, Module, Optional, type OnModuleInit } from '@nestjs/common';
import { SYSTEM, type Game } from '#game/game';
import { CodedError, StartupError } from '../errors';
import { LoadError, thrownBy } from '../loader/load-error';
import { Clock } from '../runtime/clock';
import { hostedGames, sourceOf } from '../runtime/games';
import { Log } from '../runtime/log';
import { DEMO_SPAN_MS, Settings } from '../settings/settings';
import { StaffModule } from '../staff/staff.controller';
import { Catalog } from './catalog';
import { CatalogWriter, levelAppends, rulesEvent } from './catalog-writer';
import type { GameCatalog } from './game-catalog';
import { LevelPublisher } from './level-publisher';
import { LevelsController } from './levels.controller';
import { contentOf, shippedNotice } from './shipped';

/** Provided by `kibitz dev`, which publishes a studio's rules and levels itself, and starts though they are at fault. */
export const PUBLISHES_ON_SAVE = Symbol('publishes on save');

@Module({
  imports: [StaffModule],
  controllers: [LevelsController],
  providers: [Catalog, CatalogWriter, LevelPublisher],
  exports: [Catalog, CatalogWriter, LevelPublisher],
})
export class CatalogModule implements OnModuleInit {
  constructor(
    private readonly catalog: Catalog,
    private readonly writer: CatalogWriter,
    private readonly publisher: LevelPublisher,
    private readonly clock: Clock,
    private readonly settings: Settings,
    private readonly log: Log,
    @Optional() @Inject(PUBLISHES_ON_SAVE) private readonly publishesOnSave?: boolean,
  ) {}

  /** A store that lacks them gets each game's shipped levels and default rules. Any other is told when the files change. */
  async onModuleInit(): Promise<void> {
    for (const game of hostedGames()) {
      if (this.publishesOnSave && sourceOf(game)) continue;
      const catalog = await this.catalog.refresh(game);
      if (hasHadLevels(catalog)) await this.noticeChanges(game, catalog);
      else await this.publishFirst(game, catalog);
    }
  }

  private async publishFirst(game: Game, before: GameCatalog): Promise<void> {
    const levels = await this.publisher.shipped(game, before).catch((error: unknown) => {
      if (error instanceof CodedError) throw new LoadError({ file: contentOf(game) }, error.message);
      const source = sourceOf(game);
      throw source && !(error instanceof StartupError) ? thrownBy(source, error) : error;
    });
    if (game.levels && levels.length === 0) this.log.warn(`${game.title} has no levels yet: see ${contentOf(game)}.`);
    const at = this.clock.now() - (this.settings.demo ? DEMO_SPAN_MS : 0);
    await this.writer.write(game, { actor: SYSTEM.id, at }, (catalog) => {
      const rules = catalog.rulesVersion === 0 ? [rulesEvent(catalog, game.defaultRules, 'The rules as shipped.')] : [];
      return levelAppends(hasHadLevels(catalog) ? [] : levels, { kind: 'shipped' }, rules);
    });
  }

  private async noticeChanges(game: Game, catalog: GameCatalog): Promise<void> {
    const notice = await shippedNotice(game, catalog, this.settings, () => this.publisher.shipped(game, catalog));
    if (notice) this.log.warn(notice);
  }
}

/** The last level cannot be withdrawn, so one that has none has never had any. */
function hasHadLevels({ levels }: GameCatalog): boolean {
  return levels.size > 0;
}
