import { Worker, workerData, type ResourceLimits } from 'node:worker_threads';
import { builtFile } from './package';
import { Gate } from './thread-gate';

export interface ThreadData {
  readonly entry: string;
  readonly input: unknown;
  readonly gateMemory: Gate['memory'];
}

const gates = new Set<Gate>();
// A process that exits ends its threads wherever they are.
process.on('exit', () => gates.forEach((gate) => gate.shutSync()));

/** How to start the threads of one entry, and to end them without aborting the process. A pool uses it directly. */
export class Launch {
  readonly filename = builtFile('runtime/thread-main');
  readonly workerData: ThreadData;
  private readonly gate = new Gate();

  /** `entry` is a server file, such as `threads/bots`, which gets `input` from `threadInput`. */
  constructor(entry: string, input: unknown) {
    this.workerData = { entry: builtFile(entry), input, gateMemory: this.gate.memory };
    gates.add(this.gate);
  }

  /** Calls `terminate` as soon as that is safe. */
  async end<Result>(terminate: () => Promise<Result>): Promise<Result> {
    if (gates.has(this.gate)) await this.gate.shut();
    this.forget();
    return terminate();
  }

  /** For when its threads are gone. */
  forget(): void {
    gates.delete(this.gate);
  }
}

/** A worker that is safe to end at any moment, which Node's own is not: see `thread-main.ts`. */
export class Thread extends Worker {
  private readonly launch: Launch;

  constructor(entry: string, input: unknown, resourceLimits?: ResourceLimits) {
    const launch = new Launch(entry, input);
    super(launch.filename, { name: entry, workerData: launch.workerData, resourceLimits });
    this.launch = launch;
    this.once('exit', () => launch.forget());
  }

  override terminate(): Promise<number> {
    return this.launch.end(() => super.terminate());
  }
}

/** What this thread was started with. */
export function threadInput<Input>(): Input {
  return (workerData as ThreadData).input as Input;
}
