import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { EventStore } from '../store/event-store';

const PROBE_TIMEOUT_MS = 2000;

/** Whether this process should be sent traffic. Kafka and the projections have no say: play needs neither. */
@Injectable()
export class Readiness {
  draining = false;

  constructor(private readonly store: EventStore) {}

  /** Why the process is not ready; null when it is. */
  async obstacle(): Promise<string | null> {
    if (this.draining) return 'The server is stopping.';
    const answered = this.store.head().then(
      () => null,
      () => 'The event log cannot be read.',
    );
    return Promise.race([answered, sleep(PROBE_TIMEOUT_MS, 'The event log does not answer.', { ref: false })]);
  }
}
