import type { Append } from '#game/append';
import type { Log } from '../runtime/log';
import { pause } from '../runtime/timers';
import type { Settings } from '../settings/settings';
import type { Subscription } from '../store/event-store';
import { reasonOf } from '../store/failures';
import { Topic } from './kafka';
import { fromValues } from './messages';

const APPENDS_PER_CALL = 2000;
const REJOIN_MS = 1000;

export interface FeedSubscriber {
  /** Gets appends at least once, in order within a stream. Calls for different streams may overlap. */
  onAppends(appends: readonly Append[]): Promise<void>;
  onError(): void;
}

/** Joins the projectors' consumer group, and joins again after any failure. */
export function consumeFeed(settings: Settings, logId: string, log: Log, subscriber: FeedSubscriber): Subscription {
  const topic = new Topic(settings, logId, log);
  const closing = new AbortController();
  const { signal } = closing;

  const handle = async (values: string[]): Promise<void> => {
    const { appends, skipped } = fromValues(values);
    if (skipped > 0) log.warn({ skipped }, 'Damaged Kafka messages were skipped; their events will come from the log');
    for (let from = 0; from < appends.length; from += APPENDS_PER_CALL) {
      await subscriber.onAppends(appends.slice(from, from + APPENDS_PER_CALL));
    }
  };

  const run = async (): Promise<void> => {
    while (!signal.aborted) {
      await topic.consume(handle, signal).catch((error: unknown) => {
        if (signal.aborted) return;
        log.warn({ reason: reasonOf(error) }, 'The Kafka consumer failed and will join again');
        subscriber.onError();
      });
      await pause(REJOIN_MS, signal);
    }
  };

  const stopped = run();
  return {
    close() {
      closing.abort();
      return stopped;
    },
  };
}
