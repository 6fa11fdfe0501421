import { readFileSync } from 'node:fs';
import { SourceMap, type SourceMapPayload, type SourceMapping } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import type { TextFile } from '#game/levels';
import type { DevError } from '#protocol/dev';
import { describePlace, thrownBy, type Place } from '../loader/load-error';
import type { GameSource } from '../runtime/game-source';

const LINES_AROUND = 2;
const LONGEST_LINE = 200;

function linesOf(file: string): string[] {
  try {
    return readFileSync(file, 'utf8')
      .trimEnd()
      .split(/\r\n?|\n/);
  } catch {
    return [];
  }
}

export function errorAt(title: string, place: Place | null, message: string): DevError {
  const at = place?.line;
  const excerpt = (place && at ? linesOf(place.file) : [])
    .map((text, index) => ({ line: index + 1, text: text.slice(0, LONGEST_LINE), atFault: index + 1 === at }))
    .filter(({ line }) => Math.abs(line - (at ?? 0)) <= LINES_AROUND);
  return { title, message, place: place && describePlace(place), excerpt };
}

/** With the `source` whose code may have thrown it, its stack gives the place. */
export function errorFrom(title: string, error: unknown, source?: GameSource | null): DevError {
  if (!source) return errorAt(title, null, (error as Error).message);
  const { place, reason } = thrownBy(source, error);
  return errorAt(title, place, reason);
}

/** A browser's stack names lines of the bundle at `script`, which ends with its source map. */
export function placeInBoard({ file, board }: GameSource, script: string, stack: string): Place | null {
  const [, encoded = ''] = /;base64,(\S+)\s*$/.exec(board?.script.slice(board.script.lastIndexOf('//# ')) ?? '') ?? [];
  const map = new SourceMap(JSON.parse(Buffer.from(encoded, 'base64').toString()) as SourceMapPayload);
  for (const call of stack.split(script).slice(1)) {
    const [, line, column] = /^:(\d+):(\d+)/.exec(call) ?? [];
    if (!line) continue;
    const { originalSource, originalLine = 0 }: Partial<SourceMapping> = map.findEntry(
      Number(line) - 1,
      Number(column) - 1,
    );
    if (originalSource && !originalSource.includes('node_modules')) {
      return { file: resolve(dirname(file), decodeURIComponent(originalSource)), line: originalLine + 1 };
    }
  }
  return null;
}

/** As a fault in the syntax of JSON words it. */
export function lineStatedIn(fault: string): number | undefined {
  return Number(/ at line (\d+), column/.exec(fault)?.[1]) || undefined;
}

/** A refusal of levels has a line for each fault, such as `b.json, level 2: size: must be…`. */
export function placeInLevels(fault: string, content: string, files: readonly TextFile[], inline: boolean): Place {
  if (inline)
    return { file: content, line: linesOf(content).findIndex((text) => /\blevels\b *[:=]/.test(text)) + 1 || 1 };
  const { name, text } = files.find((file) => fault.startsWith(file.name)) ?? {};
  if (name === undefined || text === undefined) return { file: content };
  const [file, rest] = [join(content, name), fault.slice(name.length)];
  const stated = lineStatedIn(rest);
  if (stated) return { file, line: stated };

  const [, number, field] = /^(?:, level (\d+))?: (?:([\w.]+):)?/.exec(rest) ?? [];
  const path = (field?.split('.') ?? []).map((key) => (/^\d+$/.test(key) ? Number(key) : key));
  const tree = parseTree(text);
  const level = tree && number ? findNodeAtLocation(tree, [Number(number) - 1]) : tree;
  const { offset = 0 } = (level && findNodeAtLocation(level, path)) ?? level ?? {};
  return { file, line: text.slice(0, offset).split(/\r\n?|\n/).length };
}
