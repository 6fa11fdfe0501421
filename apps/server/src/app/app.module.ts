import { Module, type DynamicModule } from '@nestjs/common';
import { TerminusModule } from '@nestjs/terminus';
import { AnalyticsModule } from '../analytics/analyst';
import { CatalogModule } from '../catalog/catalog.module';
import { ChartsModule } from '../charts/charts.controller';
import { EditorModule } from '../editor/editor.controller';
import { ExperimentsModule } from '../experiments/experiments.controller';
import { Relay } from '../feed/relay';
import { extensionOf } from '../games/extensions';
import { IngestModule } from '../ingest/ingest.controller';
import { LiveModule } from '../live/live.module';
import { MatchListModule } from '../match-list/match-list.controller';
import { MatchesInPlay } from '../match-list/matches-in-play';
import { PlayModule } from '../play/play.module';
import { PlayersModule } from '../players/players.module';
import { PredictionsModule } from '../predictions/predictions.controller';
import { ProfilesModule } from '../profiles/profiles.module';
import { ReplayModule } from '../replay/replay.controller';
import type { Clock } from '../runtime/clock';
import { hostedGames } from '../runtime/games';
import type { Log } from '../runtime/log';
import { servesPlayers, type Settings } from '../settings/settings';
import { SimulationModule } from '../simulation/simulations.controller';
import { StaffModule } from '../staff/staff.controller';
import { SupportModule } from '../support/support.controller';
import { TuningModule } from '../tuning/tuning.controller';
import { WebhooksModule } from '../webhooks/webhooks.controller';
import { AccessGuard } from './access.guard';
import { CoreModule } from './core.module';
import { HealthController } from './health.controller';
import { ProcessMetrics } from './process-metrics';
import { ServerController } from './server.controller';

const API_MODULES = [
  PlayersModule,
  StaffModule,
  AnalyticsModule,
  CatalogModule,
  PlayModule,
  ReplayModule,
  LiveModule,
  MatchListModule,
  ChartsModule,
  PredictionsModule,
  TuningModule,
  ExperimentsModule,
  EditorModule,
  IngestModule,
  SimulationModule,
  ProfilesModule,
  SupportModule,
  WebhooksModule,
];

/** The whole server. The role decides which capabilities a process has. */
@Module({ imports: [TerminusModule.forRoot({ logger: false })], controllers: [HealthController] })
export class AppModule {
  static async with(settings: Settings, clock: Clock, log: Log): Promise<DynamicModule> {
    const { role, kafkaBrokers } = settings;
    const core = CoreModule.with(settings, clock, log);
    const relay = kafkaBrokers && (role === 'all' || role === 'relay') ? [Relay] : [];
    const counter = role === 'all' || role === 'projector' ? [MatchesInPlay] : [];
    const providers = [ProcessMetrics, ...counter, ...relay];
    if (!servesPlayers(settings)) return { module: AppModule, imports: [core], providers };
    const ofGames = await Promise.all(hostedGames().flatMap((game) => extensionOf(game)?.controllers() ?? []));
    return {
      module: AppModule,
      imports: [core, ...API_MODULES],
      providers: [AccessGuard, ...providers],
      controllers: [ServerController, ...ofGames.flat()],
    };
  }
}
