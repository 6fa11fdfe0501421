import { once } from 'node:events';
import { Session } from 'node:inspector/promises';
import type { Finding } from '#game/check/faults';
import { BOT_THINKS } from '#game/check/playout';
import { Thread } from '../runtime/thread';
import { CHECKED, placeOf, type CheckJob, type News } from './job';

const THREAD = 'check/check-main';
/**
 * What the game may use with no sign of progress. Seconds are the processor's, so that a busy machine raises no alarm.
 * A list that grows without end must be stopped early, since at about 900 MB V8 ends the whole process.
 */
const STALL = { move: { seconds: 5, megabytes: 200 }, slow: { seconds: 120, megabytes: Infinity } };
const WATCH_EVERY_MS = 20;
const STACK_WAIT_MS = 5000;

type Usage = typeof STALL.move;

function usage(): Usage {
  const { user, system } = process.cpuUsage();
  return { seconds: (user + system) / 1e6, megabytes: process.memoryUsage.rss() / 1e6 };
}

/** Checks one game in a thread, which is ended should the game's code never return. Gives each distinct fault. */
export async function watchedCheck(job: CheckJob, onLine: (line: string) => void): Promise<Finding[]> {
  const worker = new Thread(THREAD, job);
  const findings = new Map<string, Finding>();
  let under = { setting: 'as the game loads', slow: true, moves: [] as string[] };
  let quietSince: Usage | null = null;
  worker.on('message', (news: News) => {
    quietSince = null;
    if (under.moves.at(-1) === BOT_THINKS) under.moves.pop();
    if (typeof news === 'string') under.moves.push(news);
    else if ('setting' in news) under = { ...news, moves: [] };
    else if ('line' in news) onLine(news.line);
    else findings.set(news.finding.key, news.finding);
  });
  const cutShort = (text: string, place?: string): void => {
    findings.set(text, { key: text, text, place, setting: under.setting, moves: under.moves });
  };

  let stalled = false;
  const watch = setInterval(() => {
    const [limits, now] = [STALL[under.slow ? 'slow' : 'move'], usage()];
    const before = (quietSince ??= now);
    const unit = (['seconds', 'megabytes'] as const).find((each) => now[each] - before[each] > limits[each]);
    if (!unit) return;
    clearInterval(watch);
    stalled = true;
    void threadStack().then((stack) => {
      const text = `The game cannot end: its code was still running after it had used ${limits[unit]} ${unit}.`;
      cutShort(text, placeOf(job.source, stack));
      return worker.terminate();
    });
  }, WATCH_EVERY_MS);
  try {
    const [code] = (await once(worker, 'exit')) as [number];
    if (code !== CHECKED && !stalled) cutShort('The game ends its own thread.');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
    cutShort('The game cannot end: its code ran until the memory was full.');
  } finally {
    clearInterval(watch);
  }
  return [...findings.values()];
}

/** The inspector can interrupt a thread that is in a loop. Empty if it gives no answer. */
function threadStack(): Promise<string> {
  const session = new Session();
  session.connect();
  return new Promise<string>((resolve) => {
    setTimeout(resolve, STACK_WAIT_MS, '').unref();
    session.on('NodeWorker.attachedToWorker', ({ params: { sessionId, workerInfo } }) => {
      if (!workerInfo.title.includes(THREAD)) return;
      const message = JSON.stringify({ id: 1, method: 'Runtime.evaluate', params: { expression: 'Error().stack' } });
      void session.post('NodeWorker.sendMessageToWorker', { sessionId, message });
    });
    session.on('NodeWorker.receivedMessageFromWorker', ({ params: { message } }) => {
      resolve((JSON.parse(message) as { result?: { result: { value?: string } } }).result?.result.value ?? '');
    });
    void session.post('NodeWorker.enable', { waitForDebuggerOnStart: false });
  }).finally(() => session.disconnect());
}
