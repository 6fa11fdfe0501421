import type { MatchStatus } from '#game/append';
import { changed } from '#game/changed';
import type { MatchSummary, Population } from '#game/game';
import { DAY, MINUTE } from '#game/time';
import { advance, firstView } from './advance';
import type { MineSeekerEvent } from './events';
import { layMinefield, type Minefield } from './minefield';
import { show } from './show';
import type { View } from './view';

export const IDLE_LIMIT_MS = 7 * DAY;
export const OFFER_LIMIT_MS = 10 * MINUTE;

export interface Match {
  /** Folded from public events alone. */
  readonly view: View;
  /** Empty until the mines are laid. */
  readonly field: Minefield;
  readonly population: Population;
  readonly rulesVersion: number;
  /** The time that the last event bears, which is ahead of the clock after one that ran fast. */
  readonly stampedAt: number;
  /** By the clock: the last move or rematch offer, or the end of the last outage that was given back. */
  readonly clockFrom: number;
  /** When the turn runs out, a match with no turn limit counts as abandoned, or a rematch offer lapses. */
  readonly expiresAt: number;
  readonly closedOffers: number;
  readonly agreedRematch: MineSeekerEvent<'RematchAgreed'> | null;
}

export function begin(event: MineSeekerEvent, at: number): Match {
  if (event.type !== 'MatchCreated') throw new Error(`A match cannot begin with ${event.type}.`);
  return {
    view: firstView(event),
    field: '',
    population: event.population,
    rulesVersion: event.rulesVersion,
    stampedAt: at,
    clockFrom: at,
    expiresAt: at + IDLE_LIMIT_MS,
    closedOffers: 0,
    agreedRematch: null,
  };
}

export function evolve(match: Match, event: MineSeekerEvent, stampedAt: number): Match {
  const shown = show(event);
  const view = shown ? advance(match.view, shown) : match.view;
  return changed(match, { view, stampedAt, ...changesBy(event, match, event.madeAt ?? stampedAt) });
}

function changesBy(event: MineSeekerEvent, match: Match, at: number): Partial<Match> {
  switch (event.type) {
    case 'MineFound':
    case 'CellsOpened':
    case 'BombDropped':
      return { clockFrom: at, expiresAt: event.turnEndsAt ?? at + IDLE_LIMIT_MS };
    case 'PlayerJoined':
      return { population: event.population, clockFrom: at, expiresAt: event.turnEndsAt ?? at + IDLE_LIMIT_MS };
    case 'MinesLaid':
      return { field: layMinefield(event.mines) };
    case 'DeadlineExtended':
      return { clockFrom: event.outageEndedAt, expiresAt: match.expiresAt + event.byMs };
    case 'RematchAsked':
      return { clockFrom: at, expiresAt: at + OFFER_LIMIT_MS };
    case 'RematchClosed':
      return { closedOffers: match.closedOffers + 1 };
    case 'RematchAgreed':
      return { agreedRematch: event };
    default:
      return {};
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
