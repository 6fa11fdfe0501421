import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Log } from '../runtime/log';
import { EventStore, type LoggedAppend, type Wants } from './event-store';

type Listener = (append: LoggedAppend) => void;

/** The process's one subscription to new appends, this replica's and the others', shared by all who need them. */
@Injectable()
export class LogFollower implements OnModuleInit {
  /** Whether the log was empty when the process started. */
  startedEmpty = false;
  private readonly listeners: Listener[] = [];
  private readonly wishes: Wants[] = [];

  constructor(
    private readonly store: EventStore,
    private readonly log: Log,
  ) {}

  /**
   * Call it from a constructor, so that nothing is missed. Listeners must be quick.
   * Each is given the appends that any of them `wants`, and may be given others.
   */
  listen(listener: Listener, wants?: Wants): void {
    this.listeners.push(listener);
    if (wants) this.wishes.push(wants);
  }

  async onModuleInit(): Promise<void> {
    if (this.listeners.length === 0) return;
    const head = await this.store.head();
    this.startedEmpty = head === null;
    this.store.subscribe(head, {
      wants: (stream, audience) => this.wishes.some((wants) => wants(stream, audience)),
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
  }
}
