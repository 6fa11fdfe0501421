import { Global, Module, type OnApplicationShutdown } from '@nestjs/common';
import { Settings } from '../settings/settings';
import { EventStore } from './event-store';
import { LogFollower } from './log-follower';
import { openStore } from './open-store';

@Global()
@Module({
  providers: [
    { provide: EventStore, useFactory: (settings: Settings) => openStore(settings), inject: [Settings] },
    LogFollower,
  ],
  exports: [EventStore, LogFollower],
})
export class StoreModule implements OnApplicationShutdown {
  constructor(
    private readonly store: EventStore,
    private readonly follower: LogFollower,
  ) {}

  async onApplicationShutdown(): Promise<void> {
    await this.follower.stop();
    await this.store.close();
  }
}
