import { Module } from '@nestjs/common';
import { Catalog } from './catalog';
import { LevelsController } from './levels.controller';
import { Publisher } from './publisher';
import { RulesController } from './rules.controller';

@Module({
  controllers: [RulesController, LevelsController],
  providers: [Catalog, Publisher],
  exports: [Catalog, Publisher],
})
export class CatalogModule {}
