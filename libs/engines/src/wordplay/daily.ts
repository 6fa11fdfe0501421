import type { Random } from '../core/random';
import { dayNumber } from './calendar';
import type { DailyCoinMoved } from './events';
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

/**
 * The level whose number hashes highest with the date. Unlike an index into the list,
 * this seldom changes when levels are published in the middle of the day.
 */
export function dailyLevel(date: string, { order, levels }: Library): Level | null {
  const day = mix(dayNumber(date));
  let best = { number: -1, score: -1 };
  for (const number of order) {
    const score = mix(day ^ mix(number));
    if (score > best.score) best = { number, score };
  }
  return levels.get(best.number) ?? null;
}

/** Avoids a crossing where it can, so that the player can tell which word pays. */
export function moveDailyCoin({ level: { placements }, view }: Board, random: Random): DailyCoinMoved {
  const placement = random.pick(placements.filter(({ word }) => !view.found.includes(word)));
  const hidden = cellsOf(placement).filter((cell) => isHidden(view.grid, cell));
  const own = hidden.filter((cell) => placements.every((other) => other === placement || !covers(other, cell)));
  const { row, col } = random.pick(own.length > 0 ? own : hidden);
  return { type: 'DailyCoinMoved', row, col, word: placement.word };
}
