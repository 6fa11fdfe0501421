import type { ReactNode } from 'react';

const [COLUMNS, ROWS, TILE] = [9, 5, 38];
const PIECES = ['#ffd666', '#f6f2e6', '#ff9f80'];

/** A pattern of the game's own, drawn from its id: tiles for a solo game, and diamonds for one with others. */
export function Artwork({ id, solo }: { id: string; solo: boolean }): ReactNode {
  const hash = (text: string): number =>
    [...text].reduce((sum, letter) => Math.imul(sum ^ letter.charCodeAt(0), 16_777_619) >>> 0, 2_166_136_261) >>> 8;
  const hue = hash(id) % 360;
  return (
    <svg aria-hidden viewBox="0 0 320 180" preserveAspectRatio="xMidYMid slice" className="size-full">
      <rect width={320} height={180} fill={`oklch(0.36 0.07 ${hue})`} />
      {Array.from({ length: COLUMNS * ROWS }, (_, index) => (
        <rect
          key={index}
          x={(index % COLUMNS) * TILE - 8}
          y={Math.floor(index / COLUMNS) * TILE - 2}
          width={TILE - 6}
          height={TILE - 6}
          rx={7}
          className={solo ? undefined : 'origin-center scale-80 rotate-45 transform-fill'}
          fill={PIECES[hash(`${index} ${id}`) % 10] ?? `oklch(0.45 0.08 ${hue})`}
        />
      ))}
    </svg>
  );
}
