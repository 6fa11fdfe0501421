import { join } from 'node:path';
import { parseAllDocuments } from 'yaml';
import { cached, run } from '../../cluster/support/programs';

export const TOOLS = 'kubernetes-1.34';
export const ROOT = join(__dirname, '../../..');

export const tool = (name: string) => join(cached(TOOLS), 'bin', name);

export const overlayFolder = (overlay: string) => join(ROOT, 'k8s/overlays', overlay);

export function render(overlay: string): any[] {
  return parseAllDocuments(run(tool('kubectl'), ['kustomize', overlayFolder(overlay)])).map((each) => each.toJS());
}

/** The Compose file as Compose understands it, with only these variables set. */
export function renderCompose(env: Record<string, string>) {
  const args = ['-f', join(ROOT, 'docker/compose.yaml'), '--env-file', '/dev/null', 'config', '--format', 'json'];
  return JSON.parse(run(tool('docker-compose'), args, { env }));
}
