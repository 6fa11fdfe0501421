import { Module } from '@nestjs/common';
import { PlayModule } from '../../play/play.module';
import { PlayersModule } from '../../players/players.module';
import { SavesController } from './saves.controller';

/** Saves from the browser-only WordPlay. */
@Module({ imports: [PlayModule, PlayersModule], controllers: [SavesController] })
export class SavesModule {}
