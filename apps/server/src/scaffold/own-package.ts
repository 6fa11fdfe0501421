import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { pack } from 'tar-fs';
import { globSync } from 'tinyglobby';
import { PACKAGE_ROOT } from '../runtime/package';

interface Manifest {
  readonly files: readonly string[];
  readonly engines: object;
  readonly devDependencies: Readonly<Record<string, string>>;
  readonly allowScripts: object;
}

export const MANIFEST = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8')) as Manifest;

/** What npm adds to a manifest's `files`. */
const ALWAYS_PACKED = ['package.json', 'README.md', 'LICENSE'];

/** The files of the running copy that belong in its package, relative to its root and with forward slashes. */
export function packageFiles(): string[] {
  return globSync([...ALWAYS_PACKED, ...MANIFEST.files], { cwd: PACKAGE_ROOT }).sort();
}

/** A file that npm can install. `npm pack` would not do: npm 10 runs `prepare` even with `--ignore-scripts`. */
export async function packFiles(files: readonly string[]): Promise<Buffer> {
  const tar = pack(PACKAGE_ROOT, {
    entries: [...files],
    map: (header) => ({ ...header, name: `package/${header.name}` }),
  });
  return gzipSync(await buffer(tar));
}
