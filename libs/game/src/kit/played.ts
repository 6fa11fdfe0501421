import { changed } from '../changed';
import { applyChange, deepFreeze, type Change } from './change';
import type { AnyDefinition } from './definition';
import type { AnyMove, PlayShown } from './shapes';
import { sentenceCase } from './words';

// What both kits store of a move, and how it is folded and shown. Folding runs none of the game's code.

export interface MoveMade {
  readonly type: 'MoveMade';
  readonly seat: number;
  readonly playerId: string;
  readonly move: AnyMove;
  readonly change: Change;
  /** Set when the change also lifts the state to this version of the game. */
  readonly version?: number;
  readonly automatic?: true;
}

/** Its type is the game's. It is known by `fields`, so that an event that Kibitz adds later cannot clash with it. */
export interface FactEmitted {
  readonly type: string;
  readonly seat: number;
  readonly fields: Readonly<Record<string, unknown>>;
}

export interface BonusEarned {
  readonly type: 'BonusEarned';
  readonly seat: number;
  readonly bonus: string;
  readonly fact: string;
  readonly points: number;
}

export type PlayEvent = MoveMade | FactEmitted | BonusEarned;

/** What the matches of both kits have. */
export interface Played {
  /** The game's own, in the shape of `version`. */
  readonly state: unknown;
  readonly version: number;
  /** The scoring rules that the match pinned. */
  readonly scoring: object;
  readonly moves: number;
  readonly facts: readonly FactEmitted[];
  readonly earned: readonly BonusEarned[];
}

export function isFact(event: { readonly type: string }): event is FactEmitted {
  return 'fields' in event;
}

export function evolvePlayed<Match extends Played>(match: Match, event: PlayEvent): Match {
  const next = (changes: Partial<Played>): Match => changed<Played>(match, changes) as Match;
  if (isFact(event)) return next({ facts: [...match.facts, event] });
  if (event.type === 'BonusEarned') return next({ earned: [...match.earned, event] });
  const { change, version = match.version } = event;
  return next({ state: applyChange(match.state, change), version, moves: match.moves + 1 });
}

/** The state as today's code expects it, and frozen. What is stored stays as it was until the next move. */
export function stateOf({ version: latest = 1, migrate }: AnyDefinition, match: Played): unknown {
  let state = deepFreeze(match.state);
  for (let { version } = match; migrate && version < latest; version++) {
    state = deepFreeze(migrate(state as never, version));
  }
  return state;
}

/** What `played.ts` needs of a kit's `view`. */
type Viewed = AnyDefinition & { readonly view?: unknown };

/** Takes the name of a move or fact, or null for the state. */
export function isPublic(game: Viewed, name: string | null): boolean {
  return !game.view || (game.public?.some((listed) => listed === name) ?? false);
}

export function bonusTitle({ bonuses }: AnyDefinition, id: string): string {
  return bonuses?.[id]?.title ?? sentenceCase(id);
}

/** Even a move's name can be a secret, from all but the player who made it. */
export function showPlayed(game: Viewed, event: PlayEvent, viewerId: string | null): PlayShown | null {
  const { seat } = event;
  if (isFact(event)) return isPublic(game, event.type) ? { seat, ...event.fields, type: event.type } : null;
  if (event.type === 'BonusEarned') {
    const { type, bonus, points } = event;
    return isPublic(game, event.fact) ? { type, seat, bonus, title: bonusTitle(game, bonus), points } : null;
  }
  const { type, move, playerId, automatic } = event;
  return {
    type,
    seat,
    move: playerId === viewerId || isPublic(game, move.type) ? move : null,
    ...(automatic && { automatic }),
  };
}

/** Points for a secret fact would tell it, so they count only once the match has ended. */
export function pointsShown(game: Viewed, { earned }: Played, seat: number, ended: boolean): number {
  let sum = 0;
  for (const each of earned) if (each.seat === seat && (ended || isPublic(game, each.fact))) sum += each.points;
  return sum;
}
