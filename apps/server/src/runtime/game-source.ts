import { createRequire } from 'node:module';

export interface BoardBundle {
  readonly script: string;
  readonly style: string | null;
  /** Every file that it was built from. */
  readonly inputs: readonly string[];
}

/** A studio's game, compiled. Plain data, so that threads get a copy. Paths are absolute. */
export interface GameSource {
  readonly file: string;
  /** The configuration that lists it. */
  readonly config: string;
  /** A CommonJS module inside `MODULE_WRAPPER`. */
  readonly code: string;
  /** Every file that `code` was built from. */
  readonly inputs: readonly string[];
  readonly board: BoardBundle | null;
}

export const KIT_PACKAGE = 'kibitz/game';

/** In strict mode a write to a frozen state throws, where it would otherwise be ignored. */
export const MODULE_WRAPPER = { start: "(function (module, exports, require) { 'use strict';", end: '})' };

type Wrapped = (module: { exports: unknown }, exports: unknown, require: (name: string) => unknown) => void;

const requireOurs = createRequire(__filename);

/** Runs a compiled module against this copy of the kit and of Zod, and gives its default export. */
export function evaluate(code: string): unknown {
  // Stacks then name the studio's files and lines. Node reads the source map of `eval`, but not that of `node:vm`.
  process.setSourceMapsEnabled(true);
  const run = (0, eval)(code) as Wrapped;
  const module: { exports: { default?: unknown } | null } = { exports: {} };
  run(module, module.exports, (name) => requireOurs(name === KIT_PACKAGE ? '#game/index' : name));
  return module.exports?.default ?? module.exports;
}
