import { sep } from 'node:path';
import type { Content } from '#game/check/check';
import type { Finding } from '#game/check/faults';
import type { Effort } from '#game/check/random-play';
import { describePlace, placeIn } from '../loader/load-error';
import type { GameSource } from '../runtime/game-source';
import type { Settings } from '../settings/settings';

export interface CheckJob {
  readonly id: string;
  /** Undefined for a bundled game. */
  readonly source?: GameSource;
  readonly content: Content;
  readonly effort: Effort;
  /** Where the matches to replay are. */
  readonly stored?: Settings;
}

/** The thread's exit code once it has tried everything. */
export const CHECKED = 64;

/** What the thread's `Listener` hears. Bare text is a move. */
export type News =
  | string
  | { readonly setting: string; readonly slow: boolean }
  | { readonly line: string }
  | { readonly finding: Finding };

export function isOwn(file: string): boolean {
  return !file.split(sep).includes('node_modules');
}

/** The studio's own line where there is one, rather than that of a library which it called. */
export function placeOf(source: GameSource | undefined, stack: string): string | undefined {
  const inputs = source?.inputs ?? [];
  const place = placeIn(stack, inputs.filter(isOwn)) ?? placeIn(stack, inputs);
  return place && describePlace(place);
}
