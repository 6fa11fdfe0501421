import { Module, type DynamicModule } from '@nestjs/common';
import { AnalyticsModule } from '../analytics/analyst';
import { CatalogModule } from '../catalog/catalog.module';
import { ChartsModule } from '../charts/charts.controller';
import { RelayModule } from '../feed/relay.module';
import { EXTENSIONS } from '../games/extensions';
import { LiveModule } from '../live/live.module';
import { MatchListModule } from '../match-list/match-list.controller';
import { PlayModule } from '../play/play.module';
import { PlayersModule } from '../players/players.module';
import { ProfilesModule } from '../profiles/profiles.module';
import { ProjectionsModule } from '../projections/projections.module';
import { ReplayModule } from '../replay/replay.module';
import type { Clock } from '../runtime/clock';
import type { Log } from '../runtime/log';
import { servesPlayers, type Settings } from '../settings/settings';
import { SimulationModule } from '../simulation/simulations.controller';
import { StoreModule } from '../store/store.module';
import { TuningModule } from '../tuning/tuning.controller';
import { AccessModule } from './access.module';
import { CoreModule } from './core.module';
import { HealthModule } from './health.module';
import { ServerController } from './server.controller';

function relays({ role, kafkaBrokers }: Settings): boolean {
  return kafkaBrokers !== undefined && (role === 'all' || role === 'relay');
}

const API_MODULES = [
  AccessModule,
  CatalogModule,
  PlayModule,
  ReplayModule,
  LiveModule,
  MatchListModule,
  ChartsModule,
  TuningModule,
  SimulationModule,
  ProfilesModule,
];

@Module({ imports: [AnalyticsModule, CatalogModule, PlayModule, PlayersModule] })
class GamesModule {}

/** The routes that bundled games have of their own. */
async function gamesModule(): Promise<DynamicModule> {
  const controllers = await Promise.all(EXTENSIONS.map((extension) => extension.controllers()));
  return { module: GamesModule, controllers: controllers.flat() };
}

/** The whole server. The role decides which capabilities a process has. */
@Module({})
export class AppModule {
  static with(settings: Settings, clock: Clock, log: Log): DynamicModule {
    const imports = [
      CoreModule.with(settings, clock, log),
      StoreModule,
      HealthModule,
      ProjectionsModule,
      ...(servesPlayers(settings) ? [...API_MODULES, gamesModule()] : []),
      ...(relays(settings) ? [RelayModule] : []),
    ];
    return { module: AppModule, imports, controllers: servesPlayers(settings) ? [ServerController] : [] };
  }
}
