import { renderCompose } from './tools';

type Env = Record<string, string>;

/** How a deployment starts one role. */
export interface Container {
  args: string[];
  env: Env;
  /** Each probe's port and path. */
  probes: string[];
  graceSeconds: number;
}

export interface Deployment {
  containers: Container[];
  /** The `host:port` of each service that the deployment brings along. */
  addresses: string[];
}

/**
 * Works out each container's variables as the kubelet would, given the Secret's contents.
 * `folders` holds the files of each ConfigMap that the user makes; a path into its mount becomes a path into that folder.
 */
export function fromOverlay(objects: any[], secret: Env, folders: Env = {}): Deployment {
  const ofKind = (wanted: string) => objects.filter(({ kind }) => kind === wanted);
  const sourceOf = ({ configMapRef, secretRef }) =>
    configMapRef
      ? ofKind('ConfigMap').find(({ metadata }) => metadata.name === configMapRef.name).data
      : { kibitz: secret }[secretRef.name];

  const containers = ofKind('Deployment').map(({ spec: { template } }) => {
    const [{ args, envFrom, env: own = [], ports, ...container }] = template.spec.containers;
    const env = Object.assign({}, ...envFrom.map(sourceOf));
    for (const { name, value } of own) env[name] = value.replace(/\$\((\w+)\)/g, (whole, other) => env[other] ?? whole);
    for (const { name, mountPath } of container.volumeMounts) {
      const { configMap } = template.spec.volumes.find((volume) => volume.name === name);
      for (const { key, path } of configMap?.items ?? []) {
        for (const variable in env) {
          if (env[variable] === `${mountPath}/${path}`) env[variable] = `${folders[configMap.name]}/${key}`;
        }
      }
    }
    const probes = [container.startupProbe, container.livenessProbe, container.readinessProbe].map(
      ({ httpGet }) => `${ports.find(({ name }) => name === httpGet.port).containerPort}${httpGet.path}`,
    );
    probes.push(`${template.metadata.annotations['prometheus.io/port']}/metrics`);
    return { args, env, probes, graceSeconds: template.spec.terminationGracePeriodSeconds };
  });
  return {
    containers,
    addresses: ofKind('Service').map(({ metadata, spec }) => `${metadata.name}:${spec.ports[0].port}`),
  };
}

export function fromCompose(secret: Env): Deployment {
  const services = Object.entries<any>(renderCompose(secret).services);
  const containers = services
    .filter(([, { image }]) => image === 'kibitz')
    .map(([, { command, environment, ports = [], stop_grace_period }]) => ({
      args: command,
      env: environment,
      probes: ports.map(({ target }) => `${target}/readyz`),
      graceSeconds: parseInt(stop_grace_period),
    }));
  return {
    containers,
    addresses: services.flatMap(([name, { expose = [] }]) => expose.map((port) => `${name}:${port}`)),
  };
}
