import { SingleBar } from 'cli-progress';

export interface Progress {
  update(done: number, total?: number): void;
  stop(): void;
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
