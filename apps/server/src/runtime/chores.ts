import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Log } from './log';
import { repeat, type Repeating } from './timers';

/** Housekeeping that goes on until the server stops. */
@Injectable()
export class Chores implements OnModuleDestroy {
  private readonly all: Repeating[] = [];

  constructor(private readonly log: Log) {}

  every(ms: number, what: string, work: () => Promise<void>): void {
    this.all.push(repeat(ms, this.log, what, work));
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all(this.all.map((chore) => chore.stop()));
  }
}
