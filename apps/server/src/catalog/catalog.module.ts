import { Module } from '@nestjs/common';
import { Catalog } from './catalog';
import { CatalogWriter } from './catalog-writer';
import { LevelPublisher } from './level-publisher';
import { LevelsController } from './levels.controller';
import { Publisher } from './publisher';
import { RulesController } from './rules.controller';

@Module({
  controllers: [RulesController, LevelsController],
  providers: [Catalog, CatalogWriter, Publisher, LevelPublisher],
  exports: [Catalog, Publisher, LevelPublisher],
})
export class CatalogModule {}
