import type { Due, Outage } from '#game/game';
import { refuse } from '#game/refusal';
import { HOUR, SECOND } from '#game/time';
import { opponentOf } from './board';
import { strengthOf } from './bot-roster';
import type { MineSeekerEvent } from './events';
import type { Match } from './evolve';
import type { MineSeekerTypes } from './types';
import { offerer } from './view';

export const SCHEDULER_ONLY = refuse('scheduler-only', 'Only the server does this, when its time comes.', 'forbidden');

/** Long enough for a person to see each move land. */
const BOT_PAUSE_MS = 600;
const BOT_CHAIN_PAUSE_MS = 350;

/** A restart takes nothing that matters from a week, and is not worth an event in every open match. */
const LEAST_OUTAGE_OF_IDLE_MATCH_MS = HOUR;

export function turnClock(turnSeconds: number | null, now: number): { turnEndsAt: number } | null {
  return turnSeconds === null ? null : { turnEndsAt: now + turnSeconds * SECOND };
}

export function due(match: Match): Due<MineSeekerTypes> | null {
  const { view, clockFrom, expiresAt } = match;
  if (view.outcome && !offerer(view)) return dueRematch(match);
  const mover = view.turn && view.seats[view.turn];
  if (mover?.playerId && strengthOf(mover.playerId)) {
    return { at: clockFrom + (mover.chainCurrent > 0 ? BOT_CHAIN_PAUSE_MS : BOT_PAUSE_MS), botId: mover.playerId };
  }
  return { at: expiresAt, command: { type: 'expire' } };
}

function dueRematch({ view, agreedRematch, population, clockFrom }: Match): Due<MineSeekerTypes> | null {
  const { mode, turnSeconds, first, rematch } = view;
  const [red, blue] = [view.seats.red.playerId, view.seats.blue.playerId];
  if (!agreedRematch || rematch.matchId || !red || !blue || !first) return null;
  const { rematchId, rematchOf } = agreedRematch;
  const options = { rematchOf, mode, red, blue, first: opponentOf(first), population, turnSeconds };
  return { at: clockFrom, start: { matchId: rematchId, options }, command: { type: 'linkRematch' } };
}

/** Gives back the part of an outage that ran on the match's clock; null when none is owed. */
export function extension(match: Match, outage: Outage): MineSeekerEvent<'DeadlineExtended'> | null {
  const { view, clockFrom, expiresAt } = match;
  if (view.outcome || expiresAt <= outage.from) return null;
  if (view.turn && strengthOf(view.seats[view.turn].playerId)) return null;
  const byMs = outage.to - Math.max(outage.from, clockFrom);
  if (byMs <= 0 || (!view.turnEndsAt && byMs < LEAST_OUTAGE_OF_IDLE_MATCH_MS)) return null;
  return moveDeadline(match, byMs, outage.to);
}

/** The match's clock runs on from `outageEndedAt`. */
export function moveDeadline(
  { view, expiresAt }: Match,
  byMs: number,
  outageEndedAt: number,
): MineSeekerEvent<'DeadlineExtended'> {
  return { type: 'DeadlineExtended', byMs, outageEndedAt, ...(view.turnEndsAt && { turnEndsAt: expiresAt + byMs }) };
}
