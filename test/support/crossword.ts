import type { Level, Placement } from '#engines/wordplay/levels/level';

/** Draws a layout as rows of text, with a space where there is no cell. */
export function draw(placements: readonly Placement[]): string[] {
  const rows: string[][] = [];
  for (const { word, row, col, direction } of placements) {
    [...word].forEach((letter, offset) => {
      const [y, x] = direction === 'across' ? [row, col + offset] : [row + offset, col];
      rows[y] ??= [];
      if ((rows[y][x] ?? letter) !== letter) throw new Error(`Two letters at ${y},${x}`);
      rows[y][x] = letter;
    });
  }
  const width = Math.max(...rows.filter(Boolean).map((row) => row.length));
  return Array.from(rows, (row) => Array.from({ length: width }, (_, x) => row?.[x] ?? ' ').join(''));
}

function islands(rows: string[]): number {
  const left = new Set(rows.flatMap((row, y) => [...row].flatMap((cell, x) => (cell === ' ' ? [] : y * 100 + x))));
  const flood = (at: number): void => {
    if (left.delete(at)) [at - 1, at + 1, at - 100, at + 100].forEach(flood);
  };
  let count = 0;
  for (const at of left) {
    flood(at);
    count += 1;
  }
  return count;
}

/** Judges a layout from its picture alone, as a solver would, sharing no code with the layout or its checks. */
export function isCrossword({ placements }: Pick<Level, 'placements'>): boolean {
  const rows = draw(placements);
  const columns = [...rows[0]].map((_, x) => rows.map((row) => row[x]).join(''));
  const read = [...rows, ...columns].flatMap((line) => line.match(/\S{2,}/g) ?? []);
  return (
    read.sort().join() ===
      placements
        .map(({ word }) => word)
        .sort()
        .join() &&
    islands(rows) === 1 + placements.filter(({ standalone }) => standalone).length &&
    rows[0].trim() !== '' &&
    columns[0].trim() !== '' &&
    Math.max(rows.length, columns.length) <= 12
  );
}
