import { SingleBar } from 'cli-progress';

export interface Progress {
  update(done: number, total?: number): void;
  stop(): void;
}

export interface Reading extends Progress {
  /** Passes an input on, and counts it. */
  through(input: AsyncIterable<Buffer>): AsyncGenerator<Buffer>;
}

const LOG_LINE_EVERY_MS = 5000;

/** A bar on standard error; where that is no terminal, a line now and then. */
export function showProgress(label: string, total: number, unit: string): Progress {
  return show(`${label} {bar} {percentage}% ({value}/{total} ${unit})`, total);
}

/** The same for work whose size is not known. */
export function showCount(label: string, unit: string): Progress {
  return show(`${label}: {value} ${unit}`, Number.MAX_SAFE_INTEGER);
}

/** For inputs of this many bytes in all; 0 if that is not known. */
export function showReading(label: string, bytes: number): Reading {
  const kilobytes = (count: number): number => Math.ceil(count / 1000);
  const progress = bytes > 0 ? showProgress(label, kilobytes(bytes), 'kB') : showCount(label, 'kB');
  let read = 0;
  return {
    ...progress,
    async *through(input) {
      for await (const chunk of input) {
        yield chunk;
        progress.update(kilobytes((read += chunk.length)));
      }
    },
  };
}

function show(format: string, total: number): Progress {
  const bar = new SingleBar({
    format,
    barCompleteChar: '█',
    barIncompleteChar: '░',
    barsize: 24,
    stream: process.stderr,
    noTTYOutput: true,
    notTTYSchedule: LOG_LINE_EVERY_MS,
    linewrap: true,
  });
  bar.start(total, 0);
  return {
    update(done, newTotal) {
      if (newTotal !== undefined) bar.setTotal(newTotal);
      bar.update(done);
    },
    stop: () => bar.stop(),
  };
}
