import { Module } from '@nestjs/common';
import { PlayersModule } from '../players/players.module';
import { AccessGuard } from './access.guard';
import { RateLimits } from './rate-limits';

@Module({ imports: [PlayersModule], providers: [RateLimits, AccessGuard] })
export class HttpModule {}
