import type { Game, GameTypes, Viewer } from './game';
import { showEvents } from './stream';

/** Whom the replay of a finished match is shown to. */
export const REPLAY_VIEWER: Viewer = { playerId: null, designer: false, hindsight: true };

/**
 * The game's version and a hash of what a replay shows of one step, as in `2:1x3k9zq`. It is stored with the step,
 * so that `kibitz check` can tell when new code shows an old match otherwise. It must therefore never change.
 */
export function fingerprintOf<T extends GameTypes>(
  game: Game<T>,
  match: T['match'],
  events: readonly T['event'][],
): string {
  const view: { state?: unknown } = game.view(match, REPLAY_VIEWER);
  // What surrounds the state in `shapes` is Kibitz's own, and may gain fields.
  const shown = game.shapes ? view.state : [view, showEvents(game, events, REPLAY_VIEWER)];
  return `${game.version}:${(hashJson(shown) >>> 0).toString(36)}`;
}

/** The version of the game that wrote a fingerprint. */
export function versionIn(fingerprint: string): number {
  return Number.parseFloat(fingerprint);
}

/** Where each kind of value starts, so that `[]`, `{}`, `''` and `0` differ. */
const [WHOLE, TEXT, LIST, FIELDS, OTHER] = [1, 2, 3, 4, 5];

/** Of the value as JSON would carry it, in any order of keys. Walking it spares making the text. */
function hashJson(value: unknown): number {
  if (typeof value === 'number' && (value | 0) === value) return mix(WHOLE, value);
  if (typeof value === 'string') return hashText(TEXT, value);
  if (typeof value !== 'object' || value === null) return hashText(OTHER, JSON.stringify(value) ?? 'null');
  if (Array.isArray(value)) {
    let hash = LIST;
    for (const item of value) hash = mix(hash, hashJson(item));
    return hash;
  }
  let sum = 0;
  for (const key in value) {
    const field = (value as Record<string, unknown>)[key];
    if (field !== undefined) sum = (sum + mix(hashText(TEXT, key), hashJson(field))) | 0;
  }
  return mix(FIELDS, sum);
}

function hashText(start: number, text: string): number {
  let hash = start;
  for (let index = 0; index < text.length; index++) hash = mix(hash, text.charCodeAt(index));
  return hash;
}

function mix(hash: number, next: number): number {
  const mixed = Math.imul(Math.imul(hash, 0x9e3779b1) ^ next, 0x85ebca6b);
  return mixed ^ (mixed >>> 15);
}
