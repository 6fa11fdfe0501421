import type { BoardDraft } from './draft';
import type { WordPlayEvent } from './events';
import { covers } from './grid';
import { cellKey, cellsOf, gridCells, type Cell, type Placement } from './levels/level';
import { STARS_PER_BOARD } from './rules';
import type { View } from './view';

const LONG_WORD_LETTERS = 5;

/** The absolute value of Java's `String.hashCode`. */
export function starHash(text: string): number {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) | 0;
  return Math.abs(hash);
}

function outsideCoinWord(placements: readonly Placement[]): Placement[] {
  return placements.filter(({ standalone }) => !standalone);
}

export function holdsAllStars(placements: readonly Placement[]): boolean {
  return gridCells(outsideCoinWord(placements)).size >= STARS_PER_BOARD;
}

export function wonGrandPrize({ mode, outcome, stars }: View): boolean {
  return mode === 'bonus' && outcome === 'solved' && stars.every(({ state }) => state === 'collected');
}

/** The starred cells of a level's bonus board, in the order that they are put down. */
export function placeStars(level: number, placements: readonly Placement[]): Cell[] {
  const rank = ({ word }: Placement): number => starHash(`${level}:${word}`);
  const words = outsideCoinWord(placements).sort((one, other) => rank(one) - rank(other));
  const stars = new Map<string, Cell>();

  const sweep = (longWordQuota: number): boolean => {
    const before = stars.size;
    for (const placement of words) {
      const free = cellsOf(placement).filter((cell) => !stars.has(cellKey(cell)));
      const wanted = placement.word.length >= LONG_WORD_LETTERS ? longWordQuota : 1;
      const quota = Math.min(wanted, STARS_PER_BOARD - stars.size, free.length);
      const seed = starHash(`${level}:star:${placement.word}`);
      for (let taken = 0; taken < quota; taken++) {
        const { row, col } = free[(seed + taken) % free.length] as Cell;
        stars.set(cellKey({ row, col }), { row, col });
      }
    }
    return stars.size > before;
  };

  let placedAny = sweep(2);
  while (placedAny) placedAny = sweep(1);
  return [...stars.values()];
}

/** Collects the stars of a word that was just found, or loses those that no other word can collect now. */
export function settleStars(draft: BoardDraft, placement: Placement, how: WordPlayEvent<'WordFound'>['how']): void {
  const { level, view } = draft.board;
  let collected = view.stars.filter(({ state }) => state === 'collected').length;
  for (const { row, col, state } of view.stars) {
    const cell = { row, col };
    if (state !== 'waiting' || !covers(placement, cell)) continue;
    if (how !== 'helped') {
      draft.add({ type: 'StarCollected', ...cell, collected: ++collected });
      draft.changeCoins(view.rules.starCoins, 'star');
    } else if (level.placements.every((other) => !covers(other, cell) || view.found.includes(other.word))) {
      draft.add({ type: 'StarLost', ...cell });
    }
  }
}
