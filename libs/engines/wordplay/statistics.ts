import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import type { Attempts } from '#game/attempts';
import type { Threshold } from '#game/game';
import type { Leaderboard } from '#game/leaderboard';
import { sortLetters, type Placement } from './levels/level';
import type { TriggerRule } from './rules';
import type { WordPlayTypes } from './types';

/** Names a wheel and its layout. Bonus words are left out, so adding one resets no sample. Shared links hold it. */
export function boardKey(letters: string, placements: readonly Placement[]): string {
  const layout = placements.map(({ word, row, col, direction }) => `${word} ${row} ${col} ${direction}`).sort();
  const digest = sha256(utf8ToBytes([sortLetters(letters), ...layout].join()));
  return btoa(String.fromCharCode(...digest))
    .slice(0, 11)
    .replaceAll('+', '-')
    .replaceAll('/', '_');
}

export const attempts: Attempts<WordPlayTypes> = {
  levels: ({ levels }) =>
    Array.from(levels.values(), ({ id, letters, placements, pack }) => ({
      level: id,
      title: `Level ${id}`,
      group: pack,
      board: boardKey(letters, placements),
    })),
  board: ({ view, level }) => (view.mode === 'regular' ? boardKey(view.letters, level.placements) : null),
  of: ({ view: { outcome, hintsUsed, misses, found } }) => ({
    solved: outcome === 'solved',
    clean: hintsUsed === 0,
    hints: hintsUsed,
    misses,
    found: found.length,
  }),
  missesPer: 'word',
};

export const thresholds: Record<TriggerRule, Threshold> = {
  speedLevels: { label: 'Speed trigger', axis: 'Levels to solve within the window' },
  speedWindowMinutes: { label: 'Speed window', axis: 'Minutes to solve them in' },
  streakDays: { label: 'Streak days', axis: 'Days running' },
};

export const leaderboard: Leaderboard<WordPlayTypes> = {
  by: 'score',
  label: 'Lifetime coins',
  method: 'All the coins ever earned. Spending them costs no rank.',
  wayIn: 'Find a word to be ranked.',
  of: ({ lifetimeCoins, levelsCompleted }) => ({ score: lifetimeCoins, levels: levelsCompleted }),
};
