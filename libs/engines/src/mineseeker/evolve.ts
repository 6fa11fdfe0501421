import type { MatchStatus } from '../core/append';
import type { MatchSummary, Population } from '../core/game';
import { DAY } from '../core/time';
import { advance, firstView } from './advance';
import type { MineSeekerEvent, RematchAgreed } from './events';
import { layMinefield, type Minefield } from './minefield';
import { show } from './show';
import type { View } from './view';

export const IDLE_LIMIT_MS = 7 * DAY;

export interface Match {
  /** Folded from public events alone. */
  readonly view: View;
  /** Empty until the mines are laid. */
  readonly field: Minefield;
  readonly population: Population;
  readonly rulesVersion: number;
  /** The last move, or the end of the last outage that was excused. */
  readonly clockFrom: number;
  /** When the turn runs out or, with no turn limit, the match counts as abandoned. */
  readonly expiresAt: number;
  readonly agreedRematch: RematchAgreed | null;
}

export function begin(event: MineSeekerEvent, at: number): Match {
  if (event.type !== 'MatchCreated') throw new Error(`A match cannot begin with ${event.type}.`);
  return {
    view: firstView(event),
    field: '',
    population: event.population,
    rulesVersion: event.rulesVersion,
    clockFrom: at,
    expiresAt: at + IDLE_LIMIT_MS,
    agreedRematch: null,
  };
}

export function evolve(match: Match, event: MineSeekerEvent, at: number): Match {
  const shown = show(event);
  const view = shown ? advance(match.view, shown) : match.view;
  switch (event.type) {
    case 'MineFound':
    case 'CellsOpened':
    case 'BombDropped':
      return { ...match, view, clockFrom: at, expiresAt: event.turnEndsAt ?? at + IDLE_LIMIT_MS };
    case 'PlayerJoined': {
      const { population, turnEndsAt = at + IDLE_LIMIT_MS } = event;
      return { ...match, view, population, clockFrom: at, expiresAt: turnEndsAt };
    }
    case 'MinesLaid':
      return { ...match, field: layMinefield(event.mines) };
    case 'DeadlineExtended':
      return { ...match, view, clockFrom: event.outageEndedAt, expiresAt: match.expiresAt + event.byMs };
    case 'RematchAgreed':
      return { ...match, agreedRematch: event, clockFrom: at };
    default:
      return { ...match, view };
  }
}

export function status({ view }: Match): MatchStatus {
  if (view.outcome) return 'finished';
  return view.turn ? 'playing' : 'waiting';
}

export function summary({ view, population, rulesVersion }: Match): MatchSummary {
  const seated = [view.seats.red, view.seats.blue].filter(({ playerId }) => playerId !== null);
  return {
    players: seated.map(({ playerId }) => playerId ?? ''),
    population,
    rulesVersion,
    level: null,
    mode: view.mode,
    outcome: view.outcome,
    winnerId: view.winner && view.seats[view.winner].playerId,
    scores: seated.map(({ mines }) => mines),
  };
}
