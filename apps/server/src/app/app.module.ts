import { Module, type DynamicModule } from '@nestjs/common';
import { AnalyticsModule } from '../analytics/analytics.module';
import { CatalogModule } from '../catalog/catalog.module';
import { RelayModule } from '../feed/relay.module';
import { SavesModule } from '../games/wordplay/saves.module';
import { WordPlayAnalyticsModule } from '../games/wordplay/wordplay-analytics.module';
import { LiveModule } from '../live/live.module';
import { PlayModule } from '../play/play.module';
import { ProfilesModule } from '../profiles/profiles.module';
import { ProjectionsModule } from '../projections/projections.module';
import { ReplayModule } from '../replay/replay.module';
import type { Clock } from '../runtime/clock';
import type { Log } from '../runtime/log';
import type { Settings } from '../settings/settings';
import { SimulationModule } from '../simulation/simulation.module';
import { StoreModule } from '../store/store.module';
import { TuningModule } from '../tuning/tuning.module';
import { AccessModule } from './access.module';
import { CoreModule } from './core.module';
import { HealthModule } from './health.module';

export function servesPlayers({ role }: Settings): boolean {
  return role === 'all' || role === 'api';
}

function relays({ role, kafkaBrokers }: Settings): boolean {
  return kafkaBrokers !== undefined && (role === 'all' || role === 'relay');
}

const API_MODULES = [
  AccessModule,
  CatalogModule,
  PlayModule,
  ReplayModule,
  LiveModule,
  SavesModule,
  AnalyticsModule,
  WordPlayAnalyticsModule,
  TuningModule,
  SimulationModule,
  ProfilesModule,
];

/** The whole server. The role decides which capabilities a process has. */
@Module({})
export class AppModule {
  static with(settings: Settings, clock: Clock, log: Log): DynamicModule {
    const imports = [
      CoreModule.with(settings, clock, log),
      StoreModule,
      HealthModule,
      ProjectionsModule,
      ...(servesPlayers(settings) ? API_MODULES : []),
      ...(relays(settings) ? [RelayModule] : []),
    ];
    return { module: AppModule, imports };
  }
}
