import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Log } from '../runtime/log';
import { EventStore, type LoggedAppend, type Position } from './event-store';

type Listener = (append: LoggedAppend) => void;

/** The process's one subscription to new appends, this replica's and the others', shared by all who need them. */
@Injectable()
export class LogFollower implements OnModuleInit {
  /** The last append that the listeners were given, or the log's end when the process started. */
  position: Position | null = null;
  private readonly listeners: Listener[] = [];

  constructor(
    private readonly store: EventStore,
    private readonly log: Log,
  ) {}

  /** Call it from a constructor, so that nothing is missed. Listeners must be quick. */
  listen(listener: Listener): void {
    this.listeners.push(listener);
  }

  async onModuleInit(): Promise<void> {
    if (this.listeners.length === 0) return;
    this.position = await this.store.head();
    this.store.subscribe(this.position, {
      onAppends: (appends) => appends.forEach((append) => this.deliver(append)),
      onError: (err) => this.log.warn({ err }, 'The subscription to the log failed and will resume'),
    });
  }

  private deliver(append: LoggedAppend): void {
    for (const listener of this.listeners) {
      try {
        listener(append);
      } catch (err) {
        this.log.error({ err, stream: append.stream, revision: append.revision }, 'An append could not be followed');
      }
    }
    this.position = append.position;
  }
}
