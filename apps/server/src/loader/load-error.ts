import { isAbsolute, relative } from 'node:path';
import { StartupError } from '../errors';
import { isGameFault } from '../runtime/game-faults';
import type { GameSource } from '../runtime/game-source';
import { hostedGames, sourceOf } from '../runtime/games';

export interface Place {
  /** An absolute path. */
  readonly file: string;
  /** From 1. */
  readonly line?: number;
}

/** A fault in the configuration, or in a file that it leads to. */
export class LoadError extends StartupError {
  constructor(
    readonly place: Place,
    readonly reason: string,
  ) {
    super(`${describePlace(place)}: ${reason}`);
  }
}

/** As terminals and editors link it. */
export function describePlace({ file, line }: Place): string {
  const near = relative('.', file);
  return (near.startsWith('..') || isAbsolute(near) ? file : near) + (line === undefined ? '' : `:${line}`);
}

/** For what a game's code threw while it was being loaded. */
export function thrownBy({ file, inputs }: Pick<GameSource, 'file' | 'inputs'>, error: unknown): LoadError {
  const { stack = '', message = String(error) } = Object(error) as Partial<Error>;
  return new LoadError(placeIn(stack, inputs) ?? { file }, message);
}

/** An error's message, after the file and line if a studio's code threw it. For designers and operators only. */
export function describeThrow(error: unknown): string {
  const cause = isGameFault(error) ? (error.cause ?? error) : error;
  const { stack = '', message = String(cause) } = Object(cause) as Partial<Error>;
  const place = placeIn(
    stack,
    hostedGames().flatMap((game) => sourceOf(game)?.inputs ?? []),
  );
  return place ? `${describePlace(place)}: ${message}` : message;
}

/** The innermost call of a stack that is in one of the files. */
export function placeIn(stack: string, files: readonly string[]): Place | undefined {
  for (const [, call = '', line] of stack.matchAll(/^\s+at (.*):(\d+):\d+\)?$/gm)) {
    const file = files.find((each) => call.endsWith(each));
    if (file) return { file, line: Number(line) };
  }
  return undefined;
}
