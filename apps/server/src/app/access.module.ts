import { Module } from '@nestjs/common';
import { RateLimits } from '../http/rate-limits';
import { PlayersModule } from '../players/players.module';
import { AccessGuard } from './access.guard';

@Module({ imports: [PlayersModule], providers: [RateLimits, AccessGuard] })
export class AccessModule {}
