import { Module } from '@nestjs/common';
import { PlayersModule } from '../players/players.module';
import { AccessGuard } from './access.guard';
import { RateLimits } from '../http/rate-limits';

@Module({ imports: [PlayersModule], providers: [RateLimits, AccessGuard] })
export class AccessModule {}
