import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { parseAllDocuments } from 'yaml';
import { cached, run } from '../../cluster/support/programs';

export const TOOLS = 'kubernetes-1.34';
export const TRAEFIK = 'traefik-3.7';
export const ROOT = join(__dirname, '../../..');

export const tool = (name: string) => join(cached(TOOLS), 'bin', name);

export const overlayFolder = (overlay: string) => join(ROOT, 'k8s/overlays', overlay);

export const APPLY = ['apply', '--server-side', '--validate=strict', '--warnings-as-errors'];

export const listOf = (items: object[]) => ({ apiVersion: 'v1', kind: 'List', items });

/** The objects of a studio's own overlay, which adds these components to one of ours. */
export function render(overlay: string, ...components: string[]): any[] {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'kibitz-overlay-')));
  const kustomization = {
    namespace: 'kibitz',
    resources: [relative(folder, overlayFolder(overlay))],
    components: components.map((name) => relative(folder, join(ROOT, 'k8s/components', name))),
  };
  writeFileSync(join(folder, 'kustomization.yaml'), JSON.stringify(kustomization));
  try {
    return parseAllDocuments(run(tool('kubectl'), ['kustomize', folder])).map((each) => each.toJS());
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The Compose file as Compose understands it, with only these variables set. */
export function renderCompose(env: Record<string, string>) {
  const args = ['-f', join(ROOT, 'docker/compose.yaml'), '--env-file', '/dev/null', 'config', '--format', 'json'];
  return JSON.parse(run(tool('docker-compose'), args, { env }));
}
