import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startApiServer, type ApiServer } from './support/api-server';
import { APPLY, listOf, overlayFolder, render, renderCompose, ROOT } from './support/tools';

const selects = (selector: object, labels: object) =>
  Object.entries(selector).every(([name, value]) => labels[name] === value);

const isApi = ({ metadata }) => metadata.name === 'kibitz';

describe.each([
  ['trial', ['api', 'projector', 'relay']],
  ['managed', ['api', 'projector', 'relay']],
  ['postgres', ['api', 'projector']],
])('the %s overlay', (overlay, roles) => {
  let server: ApiServer;
  let objects: any[];
  const ofKind = (...kinds: string[]) => objects.filter(({ kind }) => kinds.includes(kind));
  const workloads = () => ofKind('Deployment', 'StatefulSet');
  const selectedBy = (selector: object) =>
    workloads()
      .filter(({ spec }) => selects(selector, spec.template.metadata.labels))
      .map(({ metadata }) => metadata.name);

  beforeAll(async () => {
    objects = render(overlay);
    server = await startApiServer();
  });
  afterAll(() => server?.remove());

  it('applies with strict validation and no warning', () => {
    const applied = server.kubectl([...APPLY, '-k', overlayFolder(overlay)]);
    expect(applied.match(/serverside-applied/g)).toHaveLength(objects.length);
  });

  it('applies with a private certificate authority too', () => {
    const applied = server.kubectl([...APPLY, '--dry-run=server', '-f', '-'], listOf(render(overlay, 'private-ca')));
    expect(applied.match(/serverside-applied/g)).toHaveLength(objects.length);
  });

  it('can let the api, and nothing else, out to HTTPS', () => {
    const opened = render(overlay, 'outbound-https');
    const applied = server.kubectl([...APPLY, '--dry-run=server', '-f', '-'], listOf(opened));
    expect(applied.match(/serverside-applied/g)).toHaveLength(objects.length + 1);
    const { spec } = opened.find(({ metadata }) => metadata.name === 'api-to-https');
    expect(selectedBy(spec.podSelector.matchLabels)).toEqual(['kibitz-api']);
  });

  it('trades its ingress for a route that names the api, and admits that gateway', () => {
    const routed = render(overlay, 'gateway');
    const names = (list: any[]) => list.map(({ kind, metadata }) => `${kind} ${metadata.name}`);
    const only = (list: any[], other: any[]) => names(list).filter((name) => !names(other).includes(name));
    expect(only(objects, routed)).toEqual(['Service kibitz-nowhere', 'Ingress kibitz']);
    const [route, policy] = routed.filter((each) => only([each], objects).length > 0);
    expect(route.spec.rules.map(({ matches, backendRefs }) => [matches[0].path.value, backendRefs])).toEqual([
      ['/metrics', undefined],
      ['/', [{ name: 'kibitz', port: ofKind('Service').find(isApi).spec.ports[0].port }]],
    ]);
    expect(selectedBy(policy.spec.podSelector.matchLabels)).toEqual(['kibitz-api']);
    const [{ values }] = policy.spec.ingress[0].from[0].namespaceSelector.matchExpressions;
    expect(values).toContain(route.spec.parentRefs[0].namespace);
  });

  it('would not apply with a misspelt field or a pod that may run as root', () => {
    const [misspelt, asRoot] = [structuredClone(workloads()[0]), structuredClone(workloads()[0])];
    misspelt.spec.replica = 1;
    delete asRoot.spec.template.spec.securityContext.runAsNonRoot;
    expect(() => server.kubectl([...APPLY, '--dry-run=server', '-f', '-'], misspelt)).toThrow(/\.spec\.replica\b/);
    expect(() => server.kubectl([...APPLY, '--dry-run=server', '-f', '-'], asRoot)).toThrow(/PodSecurity "restricted/);
  });

  it('has pods that the restricted profile admits, with no service links', () => {
    for (const { metadata, spec } of workloads()) {
      const claims = (spec.volumeClaimTemplates ?? []).map(({ metadata: { name } }) => ({
        name,
        persistentVolumeClaim: { claimName: name },
      }));
      const pod = { ...spec.template.spec, volumes: [...(spec.template.spec.volumes ?? []), ...claims] };
      const object = { apiVersion: 'v1', kind: 'Pod', metadata, spec: pod };
      expect(server.kubectl([...APPLY, '--dry-run=server', '-f', '-'], object)).toContain('serverside-applied');
      expect(pod.enableServiceLinks).toBe(false);
    }
  });

  it('sends players to the api, and /metrics to no pod', () => {
    const routes = ofKind('Ingress')[0].spec.rules.flatMap(({ http }) => http.paths);
    const serviceOf = ({ service }) => ofKind('Service').find(({ metadata }) => metadata.name === service.name);
    expect(routes.map(({ path, backend }) => [path, selectedBy(serviceOf(backend).spec.selector)])).toEqual([
      ['/metrics', []],
      ['/', ['kibitz-api']],
    ]);
  });

  it('has a disruption budget for each role, and an autoscaler and policies that select something', () => {
    const budgets = ofKind('PodDisruptionBudget').map(({ spec }) => selectedBy(spec.selector.matchLabels));
    expect(budgets).toEqual(roles.map((role) => [`kibitz-${role}`]));
    expect(ofKind('Deployment')).toHaveLength(roles.length);
    expect(ofKind('HorizontalPodAutoscaler')[0].spec.scaleTargetRef.name).toBe(ofKind('Deployment')[0].metadata.name);
    for (const { spec } of ofKind('NetworkPolicy'))
      expect(selectedBy(spec.podSelector.matchLabels ?? {})).not.toEqual([]);
  });

  it('holds no secret', () => {
    expect(ofKind('Secret')).toEqual([]);
    expect(JSON.stringify(ofKind('ConfigMap'))).not.toMatch(/TOKEN|PASSWORD|:\/\/[^"]*@/);
  });
});

describe('the Compose file', () => {
  const secrets = { KIBITZ_DESIGNER_TOKEN: 'token', POSTGRES_PASSWORD: 'password' };

  it.each(Object.keys(secrets))('has no default for %s', (name) => {
    expect(() => renderCompose({ ...secrets, [name]: '' })).toThrow(`required variable ${name} is missing`);
  });

  it('publishes the api alone, and only on loopback', () => {
    const services = Object.entries<any>(renderCompose(secrets).services);
    expect(services.flatMap(([name, { ports = [] }]) => ports.map(({ host_ip }) => [name, host_ip]))).toEqual([
      ['api', '127.0.0.1'],
    ]);
  });

  it('runs the images that the trial overlay runs', () => {
    const { services } = renderCompose(secrets);
    const sets = render('trial').filter(({ kind }) => kind === 'StatefulSet');
    expect(sets.map(({ spec }) => spec.template.spec.containers[0].image)).toEqual(
      ['kafka', 'kurrentdb', 'postgres'].map((name) => services[name].image),
    );
  });

  it('asks for KurrentDB on amd64, as the trial overlay does', () => {
    const { spec } = render('trial').find(
      ({ kind, metadata }) => kind === 'StatefulSet' && metadata.name === 'kurrentdb',
    );
    expect(spec.template.spec.nodeSelector).toEqual({ 'kubernetes.io/arch': 'amd64' });
    expect(renderCompose(secrets).services.kurrentdb.platform).toBe('linux/amd64');
  });
});

it.each(['docker/Dockerfile', 'examples/common/Dockerfile'])('%s has authorities, and an init as process 1', (file) => {
  const stage = readFileSync(join(ROOT, file), 'utf8')
    .split(/^FROM /m)
    .at(-1);
  expect(stage).toMatch(/apt-get install .* ca-certificates tini /);
  expect(stage).toContain('ENTRYPOINT ["tini", "--", "kibitz"]');
});
