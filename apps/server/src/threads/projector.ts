// The entry point of the projector's worker thread.
import 'reflect-metadata';
import { setTimeout as sleep } from 'node:timers/promises';
import { parentPort } from 'node:worker_threads';
import type { FromProjector, ToProjector } from '../projections/progress';
import type { Fault } from '../projections/projector/fold';
import { ProjectorLoop } from '../projections/projector/loop';
import { Superseded } from '../projections/projector/projector';
import { isDamage } from '../projections/storage/storage';
import { LOADED } from '../runtime/lasting-thread';
import { createLog } from '../runtime/log';
import { threadInput } from '../runtime/thread';
import type { Settings } from '../settings/settings';
import type { EventStore, Subscription } from '../store/event-store';
import { openStore } from '../store/open-store';
import { openProjector } from '../upkeep/open-projector';
import { yieldToPlay } from '../workers/priority';

yieldToPlay();
parentPort?.postMessage(LOADED);

const RETRY_MS = 1000;
/** Long enough for a rolling upgrade to end the older of two versions, which would otherwise take turns to rebuild. */
const SUPERSEDED_RETRY_MS = 30_000;
const DAMAGED = 'they are damaged';

const settings = threadInput<Settings>();
const log = createLog(settings);
const tell = (message: FromProjector): void => parentPort?.postMessage(message);

let stopping = false;
let round = new AbortController();
let loop: ProjectorLoop | undefined;
let emptyBecause: string | undefined;

parentPort?.on('message', (message: ToProjector) => {
  if (message.type === 'hurry') return loop?.hurry(message.position);
  if (message.type === 'stop') stopping = true;
  else emptyBecause = DAMAGED;
  round.abort();
});

function onApplied(events: number, faults: readonly Fault[]): void {
  for (const { error, ...where } of faults) log.error({ ...where, err: error }, 'An event could not be projected.');
  tell({ type: 'applied', events, faults: faults.length });
}

/** Follows the log until it is told to stop or something fails. */
async function project(store: EventStore): Promise<void> {
  const { projector, storage, emptied } = await openProjector(settings, { store, onApplied, emptyBecause });
  emptyBecause = undefined;
  let feed: Subscription | undefined;
  try {
    if (emptied) log.warn(`Rebuilding the read models, since ${emptied}.`);
    const [position, head] = [await projector.position(), await store.head()];
    if (!store.reaches(head, position)) {
      emptyBecause = 'they are ahead of the log, which may have been restored from a backup';
      return;
    }
    loop = new ProjectorLoop(store, projector, log, round.signal, (position) => tell({ type: 'position', position }));
    if (settings.kafkaBrokers) {
      const { consumeFeed } = await import('../feed/consumer');
      feed = consumeFeed(settings, store.logId, log, {
        onAppends: (appends) => projector.apply(appends),
        onError: () => tell({ type: 'failed' }),
      });
    }
    await (feed ? loop.audit() : loop.subscribe());
  } finally {
    await feed?.close();
    await storage.db.destroy();
  }
}

async function main(): Promise<void> {
  const store = await openStore(settings);
  while (!stopping) {
    round = new AbortController();
    try {
      await project(store);
    } catch (error) {
      log.error({ err: error }, 'The projector failed and will resume.');
      tell({ type: 'failed' });
      if (isDamage(error)) emptyBecause = DAMAGED;
      const wait = error instanceof Superseded ? SUPERSEDED_RETRY_MS : RETRY_MS;
      await sleep(wait, undefined, { signal: round.signal }).catch(() => undefined);
    }
  }
  await store.close();
  // In a worker this ends the thread alone.
  process.exit(0);
}

void main();
