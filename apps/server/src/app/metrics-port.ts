import { once } from 'node:events';
import { createServer } from 'node:http';
import { StartupError } from '../errors';
import type { Log } from '../runtime/log';
import type { Metrics } from '../runtime/metrics';
import type { Settings } from '../settings/settings';

/** Serves `/metrics` on its own port, if it has one. Gives the function that stops. */
export async function serveMetrics(
  metrics: Metrics,
  { host, metricsPort }: Settings,
  log: Log,
): Promise<(() => void) | undefined> {
  if (!metricsPort) return undefined;
  const server = createServer(({ url = '' }, response) => {
    if (url.split('?')[0] !== '/metrics') return void response.writeHead(404).end('This port serves /metrics only.\n');
    metrics.metrics().then(
      (text) => response.writeHead(200, { 'content-type': metrics.contentType }).end(text),
      (err: unknown) => {
        log.error({ err }, 'Could not collect the metrics');
        response.writeHead(500).end();
      },
    );
  });
  await once(server.listen(metricsPort, host), 'listening').catch(({ message }: Error) => {
    throw new StartupError(`Cannot listen on ${host}:${metricsPort}; check KIBITZ_METRICS_PORT: ${message}.`);
  });
  return () => server.close().closeAllConnections();
}
