import {
  UNNAMED_FILE,
  faulty,
  withoutFileName,
  type Draft,
  type Examined,
  type Examining,
  type LevelEditing,
} from '#game/editing';
import type { WordPlayTypes } from '../types';
import { canSpell, gridSize, type Level } from './level';
import { readLevels } from './read';

/** A level's number is both its place and what progress refers to, so WordPlay's levels cannot be reordered. */
export const editing: LevelEditing<WordPlayTypes> = { draftOf, copyOf, examine };

function draftOf({ number, letters, words, bonusWords, group, pack, placements }: Level): Draft {
  const coinWord = placements.find(({ standalone }) => standalone)?.word ?? null;
  return { id: number, letters, words, bonusWords, coinWord, group, pack, placements };
}

function copyOf(level: Level, taken: readonly Level[]): Draft {
  const { number, group, pack } = taken.reduce((last, each) => (each.number > last.number ? each : last));
  return { ...draftOf(level), id: number + 1, group, pack };
}

/** A draft without `placements` is laid out afresh. */
function examine(draft: Draft, { published }: Examining<Level>): Examined<Level> {
  const { letters, words } = draft;
  if (typeof letters === 'string' && Array.isArray(words)) {
    const stranger: unknown = words.find((word) => !canSpell(String(word).toUpperCase(), letters.toUpperCase()));
    if (typeof stranger === 'string') return faulty('unsolvable', `${stranger} cannot be spelled from these letters.`);
  }
  const read = readLevels([{ name: UNNAMED_FILE, text: JSON.stringify(draft) }], published);
  if (!read.ok) return faulty('invalid', read.detail);
  const level = read.value.levels[0] as Level;
  const { placements } = level;
  return {
    ...faulty('solvable', ''),
    fault: null,
    notes: read.value.report.slice(1).map(withoutFileName),
    complete: { level, draft: draftOf(level) },
    view: { placements, ...gridSize(placements) },
  };
}
