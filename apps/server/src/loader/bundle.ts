import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, type BuildFailure, type BuildOptions, type Plugin } from 'esbuild';
import { GAMES as BUNDLED } from '#engines/registry';
import * as kit from '#game/index';
import { quote } from '#game/issue-words';
import { KIT_PACKAGE, MODULE_WRAPPER, type BoardBundle, type GameSource } from '../runtime/game-source';
import type { Entry } from './config';
import { describePlace, LoadError, type Place } from './load-error';

const KIT_IMPORT = new RegExp(`^${KIT_PACKAGE}$`);
const ZOD_FOLDER = dirname(createRequire(__filename).resolve('zod/package.json'));
/** They go into the script or the style sheet, so that a board is two requests at most. */
const IMAGES = ['.svg', '.png', '.jpg', '.jpeg', '.gif', '.webp', '.avif'];
/** What the compiler says of an entry point that is missing, a pattern, or one of Node's modules. */
const NO_SINGLE_FILE = /^Could not resolve|multiple input files|marked as external/;

interface Bundle {
  /** The file that the entry point turned out to be. */
  readonly file: string;
  readonly inputs: readonly string[];
  readonly script: string;
  readonly style: string | null;
}

/** Builds in memory. `namedAt` is where `entryPoint` is written, and what it is relative to. */
async function bundle(entryPoint: string, namedAt: Place, missing: string, options: BuildOptions): Promise<Bundle> {
  const folder = dirname(namedAt.file);
  const { metafile, outputFiles } = await build({
    ...options,
    entryPoints: [entryPoint],
    absWorkingDir: folder,
    outfile: 'bundle.js',
    bundle: true,
    write: false,
    metafile: true,
    logLevel: 'silent',
  }).catch((failure: Partial<BuildFailure>) => {
    const [first] = failure.errors ?? [];
    if (!first) throw failure as Error;
    const { location, text } = first;
    if (location) throw new LoadError({ file: resolve(folder, location.file), line: location.line }, text);
    throw new LoadError(namedAt, NO_SINGLE_FILE.test(text) ? missing : text);
  });
  const output = (ending: string): string | undefined => outputFiles.find(({ path }) => path.endsWith(ending))?.text;
  return {
    file: resolve(folder, metafile.outputs['bundle.js']?.entryPoint ?? entryPoint),
    inputs: Object.keys(metafile.inputs)
      .map((input) => resolve(folder, input))
      .filter(existsSync),
    script: output('.js') ?? '',
    style: output('.css') ?? null,
  };
}

/** The rules, with all that they import but the kit and Zod, which the running copy supplies. */
export async function bundleGame(entry: Entry): Promise<Omit<GameSource, 'board'>> {
  const bundled = BUNDLED.map(({ id }) => id).join(', ');
  const missing = `${quote(entry.name)} is no file, no installed package, and none of the bundled games (${bundled}).`;
  const { file, inputs, script } = await bundle(entry.name, entry, missing, {
    platform: 'node',
    format: 'cjs',
    target: `node${process.versions.node}`,
    external: ['zod'],
    plugins: [runningKit],
    // A bundle has no folder of its own, so a game that reads files beside it would look in the wrong place.
    logOverride: { 'empty-import-meta': 'error' },
    sourcemap: 'inline',
    sourcesContent: false,
    banner: { js: MODULE_WRAPPER.start },
    footer: { js: MODULE_WRAPPER.end },
  });
  // The source map's paths are relative to this address, and Node finds the map by it.
  const address = `${pathToFileURL(entry.file).href}.${Buffer.from(entry.name).toString('hex')}`;
  return { file, config: entry.file, inputs, code: `${script}//# sourceURL=${address}\n` };
}

/** Tells the compiler what the kit exports, so that a wrong import is an error at its own line. */
const runningKit: Plugin = {
  name: 'running-kit',
  setup(plugin) {
    const namespace = 'kit';
    plugin.onResolve({ filter: /^kibitz$/ }, () => ({ errors: [{ text: `Import from "${KIT_PACKAGE}".` }] }));
    plugin.onResolve({ filter: KIT_IMPORT }, (asked) =>
      asked.namespace === namespace ? { external: true } : { path: KIT_PACKAGE, namespace },
    );
    plugin.onLoad({ filter: KIT_IMPORT, namespace }, () => ({
      contents: `export { ${Object.keys(kit).join(', ')} } from '${KIT_PACKAGE}';`,
    }));
  },
};

/** One ES module for browsers, and the CSS that it imports. A `readable` one ends with its source map. */
export async function bundleBoard(gameFile: string, path: string, readable = false): Promise<BoardBundle> {
  const missing = `Its board, ${quote(path)}, is not there. The path is relative to this file.`;
  const { script, style, inputs } = await bundle(path, { file: gameFile }, missing, {
    platform: 'browser',
    format: 'esm',
    target: 'es2022',
    jsx: 'automatic',
    minify: !readable,
    sourcemap: readable && 'inline',
    alias: { zod: ZOD_FOLDER },
    loader: Object.fromEntries(IMAGES.map((ending) => [ending, 'dataurl'])),
    plugins: [typesOnly(gameFile)],
  });
  return { script, style, inputs };
}

/** Imports of types are gone before these are asked. */
function typesOnly(gameFile: string): Plugin {
  const refusal = (what: string): { errors: { text: string }[] } => {
    const text =
      `A board may import only types from ${what}: anything else would send the rules and secret levels to browsers. ` +
      'Write `import type`, and move helpers that both need to a third file.';
    return { errors: [{ text }] };
  };
  return {
    name: 'types-only',
    setup(plugin) {
      plugin.onResolve({ filter: KIT_IMPORT }, () => refusal(KIT_PACKAGE));
      plugin.onLoad({ filter: /./ }, ({ path }) => (path === gameFile ? refusal(describePlace({ file: path })) : null));
    },
  };
}
