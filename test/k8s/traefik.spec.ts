import { once } from 'node:events';
import { get } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { cached, freePort, startDaemon, type Daemon } from '../cluster/support/programs';
import { eventually } from '../support/eventually';
import { spawnServer, type SpawnedServer } from '../support/process';
import { startApiServer, type ApiServer } from './support/api-server';
import { APPLY, listOf, render, TRAEFIK } from './support/tools';

// Real Traefik reads our manifests from a real API server. There are no pods, so Kibitz listens at its Service's address.
const API_ADDRESS = '127.77.0.10';
const SPELLINGS = ['/metrics', '/metrics?a', '/metrics/', '/%6detrics', '//metrics', '/./metrics', '/a/../metrics'];
/** A folder or file with the Gateway API's standard CRDs, which no package holds. */
const CRDS = process.env.GATEWAY_API_CRDS;

let cluster: ApiServer, kibitz: SpawnedServer, traefik: Daemon | undefined, port: number;

beforeAll(async () => {
  [cluster, kibitz] = await Promise.all([startApiServer(), spawnServer({ args: ['--host', API_ADDRESS] })]);
});
afterEach(() => traefik?.stop());
afterAll(() => Promise.all([cluster?.remove(), kibitz?.stop()]));

const apply = (items: object[]) => cluster.kubectl([...APPLY, '-f', '-'], listOf(items));
const servicePort = () => Number(new URL(kibitz.url).port);

function onLoopback(objects: any[]) {
  for (const { kind, metadata, spec } of objects) {
    if (kind === 'HTTPRoute') spec.rules.at(-1).backendRefs[0].port = servicePort();
    if (kind === 'Ingress') delete spec.tls;
    if (kind !== 'Service') continue;
    spec.ports[0].port = servicePort();
    if (metadata.name !== 'kibitz') continue;
    spec.clusterIP = API_ADDRESS;
    metadata.annotations = {
      'traefik.ingress.kubernetes.io/service.nativelb': 'true',
      'traefik.io/service.nativelb': 'true',
    };
  }
  return objects;
}

/** Unlike `fetch`, this sends the path as it is spelt. */
async function ask(path: string) {
  const request = get({ host: '127.0.0.1', port, path, headers: { host: 'kibitz.example.com' }, agent: false });
  const [response] = await once(request, 'response');
  return { status: response.statusCode, body: await text(response) };
}

async function startTraefik(provider: string) {
  const access = { endpoint: cluster.url, token: cluster.token, certauthfilepath: cluster.certificate };
  const args = [
    '--global.checknewversion=false',
    '--global.sendanonymoususage=false',
    `--entrypoints.web.address=127.0.0.1:${port}`,
    ...Object.entries(access).map(([name, value]) => `--providers.${provider}.${name}=${value}`),
  ];
  traefik = startDaemon(join(cached(TRAEFIK), 'bin/traefik'), args, { env: {} });
  await traefik.ready(async () => expect((await ask('/api/v1/server')).status).toBe(200));
}

async function expectMetricsHidden(status: number) {
  expect((await ask('/metrics')).status).toBe(status);
  for (const path of SPELLINGS)
    expect([path, (await ask(path)).body]).toEqual([path, expect.not.stringContaining('# HELP')]);
}

it("hides /metrics behind the Ingress, which takes the Service's annotation", async () => {
  const objects = onLoopback(render('postgres'));
  // What the cluster's controller makes for a Service that selects no pod.
  const metadata = { name: 'nowhere', namespace: 'kibitz', labels: { 'kubernetes.io/service-name': 'kibitz-nowhere' } };
  apply([
    ...objects,
    { apiVersion: 'discovery.k8s.io/v1', kind: 'EndpointSlice', metadata, addressType: 'IPv4', endpoints: [] },
  ]);
  port = await freePort();
  await startTraefik('kubernetesingress');
  await expectMetricsHidden(502);

  const nowhere = objects.find((each) => each.metadata.name === 'kibitz-nowhere');
  delete nowhere.metadata.annotations;
  apply([nowhere]);
  await eventually(async () => expect((await ask('/metrics')).status).not.toBe(502));
  // Kibitz was asked, whatever it then answered.
  expect((await ask('/metrics')).body).toMatch(/# HELP|"code":/);
});

(CRDS ? it : it.skip)('hides /metrics behind the HTTPRoute, which the real CRDs accept', async () => {
  cluster.kubectl(['apply', '--server-side', '-f', CRDS!]);
  cluster.kubectl(['wait', '--for=condition=Established', 'crd', '--all']);
  port = await freePort();
  const apiVersion = 'gateway.networking.k8s.io/v1';
  const listeners = [{ name: 'web', protocol: 'HTTP', port, allowedRoutes: { namespaces: { from: 'All' } } }];
  apply([
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'gateway' } },
    {
      apiVersion,
      kind: 'GatewayClass',
      metadata: { name: 'traefik' },
      spec: { controllerName: 'traefik.io/gateway-controller' },
    },
    {
      apiVersion,
      kind: 'Gateway',
      metadata: { name: 'gateway', namespace: 'gateway' },
      spec: { gatewayClassName: 'traefik', listeners },
    },
    ...onLoopback(render('postgres', 'gateway')),
  ]);
  await startTraefik('kubernetesgateway');
  await expectMetricsHidden(503);
});
