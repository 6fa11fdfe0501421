import type { Random } from '#game/random';
import { HOUR, isoTime } from '#game/time';
import { dayNumber } from './calendar';
import type { WordPlayEvent } from './events';
import type { Board } from './evolve';
import { covers, isHidden } from './grid';
import { cellsOf, type Level } from './levels/level';
import type { Library } from './levels/library';

/** MurmurHash3's finaliser: each bit of the input flips about half of the output's. */
function mix(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** How far from UTC the first and last time zones are, and one between them. */
const ZONE_HOURS = [-12, 0, 14];

/** The level whose number hashes highest with the date, unless a publication found that date under way. */
export function dailyLevel(date: string, { order, levels, dailies }: Library): Level | null {
  const kept = dailies?.get(date);
  if (kept) return kept;
  const day = mix(dayNumber(date));
  let best = { number: -1, score: -1 };
  for (const number of order) {
    const score = mix(day ^ mix(number));
    if (score > best.score) best = { number, score };
  }
  return levels.get(best.number) ?? null;
}

/** The dailies of the dates that have begun somewhere, which a publication leaves alone unless it withdraws them. */
export function dailiesUnderWay(previous: Library, next: Library, now: number): Map<string, Level> {
  const dailies = new Map<string, Level>();
  for (const hours of ZONE_HOURS) {
    const date = isoTime(now + hours * HOUR).slice(0, 10);
    const level = dailyLevel(date, previous);
    if (level && next.levels.has(level.number)) dailies.set(date, level);
  }
  return dailies;
}

/** Avoids a crossing where it can, so that the player can tell which word pays. */
export function moveDailyCoin({ level: { placements }, view }: Board, random: Random): WordPlayEvent<'DailyCoinMoved'> {
  const placement = random.pick(placements.filter(({ word }) => !view.found.includes(word)));
  const hidden = cellsOf(placement).filter((cell) => isHidden(view.grid, cell));
  const own = hidden.filter((cell) => placements.every((other) => other === placement || !covers(other, cell)));
  const { row, col } = random.pick(own.length > 0 ? own : hidden);
  return { type: 'DailyCoinMoved', row, col, word: placement.word };
}
