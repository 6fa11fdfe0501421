import type { Level, Placement } from './level';

/** A studio's entry, followed by the layout that keeps our own levels frozen: one position for each word. */
type FrozenEntry = [letters: string, words: string[], group: string, pack: string, bonus: string[], layout: string];

/** `2,3a` is row 2, column 3, across; `d` is down; a closing `$` marks the coin word. */
export const POSITION = /^(\d{1,2}),(\d{1,2})([ad])(\$?)$/i;

export function positionsOf(layout: string): string[] {
  return layout.trim().split(/\s+/);
}

export function placeAt(word: string, position: string): Placement {
  const [, row, col, direction, coin] = POSITION.exec(position.toLowerCase()) ?? [];
  return {
    word,
    row: Number(row),
    col: Number(col),
    direction: direction === 'a' ? 'across' : 'down',
    standalone: coin === '$',
  };
}

/** A chunk file with layouts, one level a line. */
export function writeChunk(levels: readonly Level[]): string {
  const lines = levels.map(({ id, letters, group, pack, bonusWords, placements }) => {
    const layout = placements.map((at) => `${at.row},${at.col}${at.direction[0]}${at.standalone ? '$' : ''}`);
    const entry = [letters, placements.map(({ word }) => word), group, pack, bonusWords, layout.join(' ')];
    return `"${id}":${JSON.stringify(entry)}`;
  });
  return `{\n${lines.join(',\n')}\n}\n`;
}

/** Reads what `writeChunk` wrote, without checking it. */
export function readFrozenChunk(text: string): Level[] {
  const entries = Object.entries(JSON.parse(text) as Record<string, FrozenEntry>);
  return entries.map(([id, [letters, words, group, pack, bonusWords, layout]]) => {
    const placements = positionsOf(layout).map((position, index) => placeAt(words[index] as string, position));
    return { id, number: Number(id), letters, words, bonusWords, group, pack, placements };
  });
}
