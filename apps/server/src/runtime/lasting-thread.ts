import type { ResourceLimits } from 'node:worker_threads';
import type { Log } from './log';
import { Thread } from './thread';

const RESTART_MS = 1000;
const STOP_GRACE_MS = 5000;

/** Such a thread's first message. */
export const LOADED = 'loaded';

export interface LastingThread<Message> {
  send(message: Message): void;
  /** Sends `{type: 'stop'}`, and ends the thread if that is not enough. */
  close(): Promise<void>;
}

interface Options<Heard> {
  readonly heap?: ResourceLimits;
  onMessage?(message: Heard): void;
  onDeath?(): void;
}

/** Runs `threads/<name>`, and starts it again whenever it dies. */
export function keepRunning<Sent, Heard>(
  name: string,
  input: unknown,
  log: Log,
  options: Options<Heard> = {},
): LastingThread<Sent> {
  let worker: Thread | undefined;
  let restart: NodeJS.Timeout | undefined;
  let closed = false;
  let loaded = false;
  const start = (): void => {
    loaded = false;
    worker = new Thread(`threads/${name}`, input, options.heap)
      .on('message', (message: Heard | typeof LOADED) =>
        message === LOADED ? (loaded = true) : options.onMessage?.(message),
      )
      .on('error', (err) => log.error({ err }, `The ${name} thread died and will be restarted.`))
      .on('exit', () => {
        worker = undefined;
        if (closed) return;
        options.onDeath?.();
        restart = setTimeout(start, RESTART_MS);
      });
  };
  start();
  return {
    send: (message) => worker?.postMessage(message),
    async close() {
      closed = true;
      clearTimeout(restart);
      const running = worker;
      if (!running) return;
      running.postMessage({ type: 'stop' });
      // A thread that is still loading its code has nothing to finish.
      const impatience = setTimeout(() => void running.terminate(), loaded ? STOP_GRACE_MS : 0);
      await new Promise((resolve) => running.once('exit', resolve));
      clearTimeout(impatience);
    },
  };
}
