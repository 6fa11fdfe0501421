import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { Order } from './players';

const FAILED_STARTS = 2;
const STUCK = /^(ErrImage|ImagePull|InvalidImageName|CreateContainerConfigError)/;

export type Namespace = ReturnType<typeof namespaceIn>;

/** A new name in the given context, and kubectl held to both. `signal` ends whatever is under way. */
export function namespaceIn(context: string, signal: AbortSignal) {
  const name = `kibitz-test-${randomBytes(4).toString('hex')}`;
  const target = [`--context=${context}`, `--namespace=${name}`];

  async function call(args: string[], input: object | undefined, until: AbortSignal) {
    const running = promisify(execFile)('kubectl', [...target, ...args], { signal: until, maxBuffer: 2 ** 28 });
    running.child.stdin!.on('error', () => {}).end(input && JSON.stringify(input));
    return (await running).stdout;
  }
  const kubectl = (args: string[], input?: object) => call(args, input, signal);
  const list = async (kind: string, selector = ''): Promise<any[]> =>
    JSON.parse(await kubectl(['get', kind, `--selector=${selector}`, '--output=json'])).items;

  const restartsWhenReady = new Map<string, number>();

  /** A start may give up on a slow database and be tried again, but a pod that has served must never crash. */
  function refuseBroken({ metadata: { name: pod, uid }, status }) {
    for (const { restartCount, ready, state } of status.containerStatuses ?? []) {
      if (ready && !restartsWhenReady.has(uid)) restartsWhenReady.set(uid, restartCount);
      assert(restartCount <= (restartsWhenReady.get(uid) ?? FAILED_STARTS), `${pod} crashed.`);
      assert(!STUCK.test(state.waiting?.reason), `${pod} cannot start: ${state.waiting?.message}`);
    }
  }

  /** Whether every pod is ready, of the newest version and here to stay. */
  async function settled(apiReplicas?: number) {
    const [workloads, pods] = [await list('deployments,statefulsets'), await list('pods')];
    pods.forEach(refuseBroken);
    const rolledOut = ({ metadata, spec, status }) => {
      const wanted = metadata.name === 'kibitz-api' ? apiReplicas : spec.replicas;
      const counts = [spec.replicas, status.replicas, status.updatedReplicas, status.readyReplicas];
      return status.observedGeneration === metadata.generation && counts.every((count) => count === wanted);
    };
    const staying = ({ metadata, status }) => status.phase === 'Running' && !metadata.deletionTimestamp;
    const ready = ({ status }) => status.containerStatuses.every((container) => container.ready);
    return workloads.every(rolledOut) && pods.every((pod) => staying(pod) && ready(pod));
  }

  return {
    name,
    kubectl,
    failedStarts: () => [...restartsWhenReady.values()].reduce((sum, count) => sum + count, 0),
    apply: (items: object[]) =>
      kubectl(['apply', '--server-side', '--filename=-'], { apiVersion: 'v1', kind: 'List', items }),
    podsOf: async (role: string): Promise<string[]> =>
      (await list('pods', `app.kubernetes.io/component=${role}`)).map(({ metadata }) => metadata.name),
    async settle(apiReplicas?: number) {
      do await sleep(2000, undefined, { signal });
      while (!(await settled(apiReplicas)));
    },
    /** Starts players.ts in its pod, and gives the way to send it an order. */
    startPlayers() {
      const args = [...target, 'exec', '--stdin', 'players', '--', 'node', '/players/players.js'];
      const child = spawn('kubectl', args, { signal }).on('error', () => {});
      let errors = '';
      child.stdin.on('error', () => {});
      child.stderr.on('data', (text) => (errors += text));
      const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
      return async (order: Order) => {
        child.stdin.write(`${order}\n`);
        const { value, done } = await answers.next();
        assert(!done, `The players stopped:\n${errors.slice(-4000)}`);
        return JSON.parse(value);
      };
    },
    /** What a failure needs, before the namespace takes it away. */
    async describe() {
      const logs = ['logs', '--selector=app.kubernetes.io/component', '--prefix', '--tail=20', '--ignore-errors'];
      const views = [['get', 'pods'], ['events', '--types=Warning'], logs, [...logs, '--previous']];
      const shown = views.map((args) => call(args, undefined, AbortSignal.timeout(30_000)).catch(String));
      return (await Promise.all(shown)).join('\n');
    },
    /** The cluster finishes this by itself, in about a minute. */
    remove: () =>
      call(['delete', 'namespace', name, '--ignore-not-found', '--wait=false'], undefined, AbortSignal.timeout(60_000)),
  };
}
