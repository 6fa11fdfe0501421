import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { parseAllDocuments } from 'yaml';
import { run } from '../cluster/support/programs';

const K8S = join(__dirname, '../../k8s');

export interface Choices {
  image: string;
  postgresImage?: string;
  slow: number;
}

const parse = (text: string): any[] => parseAllDocuments(text).map((each) => each.toJS());
const read = (file: string) => parse(readFileSync(file, 'utf8'));

function secret() {
  const [token, password] = [randomBytes(24).toString('hex'), randomBytes(24).toString('hex')];
  const url = `postgres://kibitz:${password}@postgres:5432/kibitz`;
  const settings = { KIBITZ_DESIGNER_TOKEN: token, KIBITZ_STORE_URL: url, KIBITZ_DATABASE_URL: url };
  const stringData = { ...settings, POSTGRES_PASSWORD: password };
  return { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'kibitz' }, stringData };
}

/** The trial overlay's PostgreSQL, on a volume that needs no storage class and leaves nothing behind. */
function postgres({ postgresImage }: Choices) {
  const [service, set] = read(join(K8S, 'overlays/trial/postgres.yaml'));
  delete set.spec.volumeClaimTemplates;
  set.spec.template.spec.volumes = [{ name: 'data', emptyDir: {} }];
  if (postgresImage) set.spec.template.spec.containers[0].image = postgresImage;
  const policies = read(join(K8S, 'overlays/trial/network-policies.yaml'));
  return [service, set, policies.find(({ metadata }) => metadata.name === 'backing-from-kibitz')];
}

function players({ image, slow }: Choices) {
  const [pod, ...policies] = read(join(__dirname, 'players.yaml'));
  pod.spec.containers[0].image = image;
  // At full pace, they would leave a slow node no time to start a pod.
  pod.spec.containers[0].env = [{ name: 'THINK_MS', value: String(Math.min(40 * slow ** 2, 4000)) }];
  const [{ text }] = buildSync({
    entryPoints: [join(__dirname, 'players.ts')],
    bundle: true,
    platform: 'node',
    // A ConfigMap holds 1 MiB.
    minify: true,
    write: false,
  }).outputFiles;
  const program = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'players' }, data: { 'players.js': text } };
  return [program, pod, ...policies];
}

function fitToCluster(pod: any, slow: number) {
  if (pod.terminationGracePeriodSeconds) pod.terminationGracePeriodSeconds *= slow;
  for (const { name, resources, startupProbe, livenessProbe, readinessProbe } of pod.containers) {
    // So that every pod fits on one small node. PostgreSQL's many processes share one request.
    resources.requests.cpu = name === 'postgres' ? '400m' : '50m';
    for (const probe of [startupProbe, livenessProbe, readinessProbe].filter(Boolean)) {
      probe.timeoutSeconds = (probe.timeoutSeconds ?? 1) * slow;
      // Starting a process for a probe is itself a load on a slow node, so those come less often.
      if (probe.exec) probe.periodSeconds *= slow;
      else probe.failureThreshold = (probe.failureThreshold ?? 3) * slow;
    }
  }
}

/** The postgres overlay and what the test adds to it, in the order in which they must come up. */
export function manifests(namespace: string, choices: Choices) {
  const overlay = parse(run('kubectl', ['kustomize', join(K8S, 'overlays/postgres')]));
  // An Ingress would open the test to the world, and may start a load balancer that costs money.
  const objects = [secret(), ...overlay.filter(({ kind }) => kind !== 'Ingress'), ...postgres(choices)];
  objects.push(...players(choices));
  for (const { kind, metadata, spec } of objects) {
    metadata[kind === 'Namespace' ? 'name' : 'namespace'] = namespace;
    if (kind === 'Deployment') spec.template.spec.containers[0].image = choices.image;
    if (spec?.template) fitToCluster(spec.template.spec, choices.slow);
    // The test does the scaling.
    if (kind === 'HorizontalPodAutoscaler') spec.maxReplicas = spec.minReplicas;
  }
  return {
    space: objects.find(({ kind }) => kind === 'Namespace'),
    surroundings: objects.filter(({ kind }) => !['Namespace', 'Deployment'].includes(kind)),
    deployments: objects.filter(({ kind }) => kind === 'Deployment'),
  };
}
