import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { StartupError } from '../errors';
import { PACKAGE_ROOT, VERSION } from '../runtime/package';
import { MANIFEST, packageFiles, packFiles } from './own-package';

/** The name `kibitz` on npm is someone else's, so a project carries its own copy. */
const PACKED = `vendor/kibitz-${VERSION}.tgz`;

/** npm leaves a `.gitignore` out of a package. */
const RENAMED: Readonly<Record<string, string>> = { gitignore: '.gitignore', dockerignore: '.dockerignore' };

const TOOLS = ['@types/node', 'tsx', 'typescript'];

const PROJECT_MANIFEST = {
  private: true,
  type: 'module',
  engines: MANIFEST.engines,
  scripts: {
    dev: 'kibitz dev',
    start: 'kibitz serve',
    check: 'kibitz check',
    test: 'tsx --test game.test.ts',
    typecheck: 'tsc',
    // A script runs only what is installed, where npx would turn to the registry.
    kibitz: 'kibitz',
  },
  dependencies: { kibitz: `file:${PACKED}` },
  devDependencies: Object.fromEntries(TOOLS.map((name) => [name, MANIFEST.devDependencies[name]])),
  allowScripts: MANIFEST.allowScripts,
};

/** By path in the project. Where the template and `common` both have a file, the common text follows. */
function templateFiles(template: string, shipped: readonly string[]): Map<string, string> {
  const files = new Map<string, string>();
  for (const folder of [`examples/${template}/`, 'examples/common/']) {
    for (const file of shipped.filter((each) => each.startsWith(folder))) {
      const name = file.slice(folder.length);
      const path = RENAMED[name] ?? name;
      const text = readFileSync(join(PACKAGE_ROOT, file), 'utf8');
      files.set(path, files.has(path) ? `${files.get(path)}\n${text}` : text);
    }
  }
  return files;
}

async function projectFiles(template: string): Promise<[path: string, content: string | Buffer][]> {
  const shipped = packageFiles();
  return [
    ...templateFiles(template, shipped),
    ['package.json', `${JSON.stringify(PROJECT_MANIFEST, null, 2)}\n`],
    [PACKED, await packFiles(shipped)],
  ];
}

/** Writes a project into a folder that is empty, or not there yet. */
export async function writeProject(folder: string, template: string): Promise<void> {
  try {
    const [found] = existsSync(folder) ? readdirSync(folder) : [];
    if (found) throw new Error(`it is not empty (it holds ${found}). Name a new folder.`);
    for (const [path, content] of await projectFiles(template)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content, { flag: 'wx' });
    }
  } catch (error) {
    throw new StartupError(`Cannot write a project in ${folder}: ${(error as Error).message}`);
  }
}
