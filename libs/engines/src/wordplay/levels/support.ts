import type { LevelSupport } from '../../core/levels';
import { seededRandom } from '../../core/random';
import type { WordPlayTypes } from '../types';
import { readFrozenChunk } from './chunk';
import { recognises } from './draft';
import { gridSize, sortLetters, type GridSize, type Level } from './level';
import { indexLevels } from './library';
import { readLevels } from './read';

export const SHIPPED_LEVELS = 'wordplay/levels.json';

/** All that a level list says of a level. */
export interface LevelOutline extends GridSize, Pick<Level, 'id' | 'number' | 'group' | 'pack'> {
  readonly wheelSize: number;
  readonly wordCount: number;
  readonly hasCoinWord: boolean;
}

export const levelSupport: LevelSupport<WordPlayTypes> = {
  shipped: (readContent) => readFrozenChunk(readContent(SHIPPED_LEVELS)),
  recognises,
  read: readLevels,
  index: indexLevels,
  order: ({ order }) => order.map(String),
  outline,
  show(level, _published, viewer) {
    const { id, letters, words, bonusWords, group, pack, placements } = level;
    if (viewer.designer) return { id, letters, words, bonusWords, group, pack, placements };
    return { ...outline(level), letters: scrambled(level) };
  },
};

function outline({ id, number, group, pack, letters, words, placements }: Level): LevelOutline {
  return {
    id,
    number,
    group,
    pack,
    wheelSize: letters.length,
    wordCount: words.length,
    hasCoinWord: placements.some(({ standalone }) => standalone),
    ...gridSize(placements),
  };
}

const SCRAMBLES = 50;

/** The wheel in an order that spells no answer. Alphabetical order would not do: it spells BEST and ALMOST. */
function scrambled({ number, letters, words, bonusWords }: Level): string {
  const random = seededRandom(number);
  let order = sortLetters(letters);
  const tells = (): boolean =>
    order === letters || bonusWords.includes(order) || words.some((word) => order.includes(word));
  for (let tried = 0; tried < SCRAMBLES && tells(); tried++) order = random.shuffle([...order]).join('');
  return order;
}
