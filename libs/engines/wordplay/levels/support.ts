import type { LevelSupport } from '#game/levels';
import { seededRandom } from '#game/random';
import { dailiesUnderWay } from '../daily';
import type { WordPlayTypes } from '../types';
import { readFrozenChunk } from './chunk';
import { recognises } from './draft';
import { editing } from './editing';
import { gridSize, sortLetters, type GridSize, type Level } from './level';
import { indexLevels } from './library';
import { predictLevel } from './predict';
import { readLevels } from './read';

export const SHIPPED_LEVELS = 'levels.json';

/** All that a level list says of a level. */
export interface LevelOutline extends GridSize, Pick<Level, 'id' | 'number' | 'group' | 'pack'> {
  readonly wheelSize: number;
  readonly wordCount: number;
  readonly hasCoinWord: boolean;
}

export const levelSupport: LevelSupport<WordPlayTypes> = {
  shipped: (readContent) => readFrozenChunk(readContent(SHIPPED_LEVELS)),
  shippedFile: () => SHIPPED_LEVELS,
  idOf: (given) => given.trim().replace(/^0+(?=\d)/, ''),
  recognises,
  read: readLevels,
  index(levels, publication) {
    const library = indexLevels(levels);
    if (!publication || publication.now === null) return library;
    return { ...library, dailies: dailiesUnderWay(publication.previous, library, publication.now) };
  },
  differences,
  editing,
  predict: predictLevel,
  baselineName: 'the number of words',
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

function differences(before: Level, after: Level): string[] {
  const grid = ({ placements }: Level): string =>
    placements.map(({ word, row, col, direction, standalone }) => [word, row, col, direction, standalone]).join(' ');
  const bonusWords = (level: Level, other: Level, verb: string): string | false => {
    const count = level.bonusWords.filter((word) => !other.bonusWords.includes(word)).length;
    return count > 0 && `${count} bonus ${count === 1 ? 'word' : 'words'} ${verb}`;
  };
  return [
    before.letters !== after.letters && 'new wheel',
    grid(before) !== grid(after) && 'new grid',
    bonusWords(after, before, 'added'),
    bonusWords(before, after, 'removed'),
    (before.group !== after.group || before.pack !== after.pack) && 'new pack or group',
  ].filter((words) => words !== false);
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
