import type { ReactNode } from 'react';
import { isSecondary, type Block, type Cell, type Color } from '#engines/collapse/board';

/** A cell's side, in the board's own units. */
export const CELL = 100;

export const centre = (coordinate: number): number => (coordinate + 0.5) * CELL;
export const placeAt = ({ x, y }: Cell): string => `translate(${centre(x)} ${centre(y)})`;

/** Each colour has a symbol, so that no block is told apart by colour alone. */
export const LOOKS: Readonly<Record<Color, { fill: string; ink: string; symbol: string }>> = {
  red: { fill: '#E63946', ink: '#fff', symbol: 'M0-15a15 15 0 1 0 0 30a15 15 0 1 0 0-30Z' },
  blue: { fill: '#457B9D', ink: '#fff', symbol: 'M-13-13h26v26h-26Z' },
  yellow: { fill: '#F4D35E', ink: '#5c4708', symbol: 'M0-15L16 13H-16Z' },
  purple: { fill: '#7B2D8B', ink: '#fff', symbol: 'M0-17L14 0L0 17L-14 0Z' },
  orange: { fill: '#E76F51', ink: '#fff', symbol: 'M0-17L4-6L16-5L7 3L10 14L0 8L-10 14L-7 3L-16-5L-4-6Z' },
  green: { fill: '#2A9D8F', ink: '#fff', symbol: 'M-4-15h8v11h11v8h-11v11h-8v-11h-11v-8h11Z' },
};

/** A block, drawn about the origin. */
export function Piece({ color }: { color: Color }): ReactNode {
  const { fill, ink, symbol } = LOOKS[color];
  const body = { x: -42, y: -42, width: 84, height: 84, rx: 18 };
  return (
    <>
      <rect {...body} y={-38} fill="#000" opacity={0.22} />
      <rect {...body} fill={fill} stroke="var(--rim, transparent)" strokeWidth={2} />
      {isSecondary(color) && (
        <rect
          data-ring
          x={-31}
          y={-31}
          width={62}
          height={62}
          rx={11}
          fill="none"
          stroke="#fff"
          strokeOpacity={0.4}
          strokeWidth={6}
        />
      )}
      <path d={symbol} fill={ink} stroke={ink} strokeWidth={3} strokeLinejoin="round" />
    </>
  );
}

/** A block within a line of text. */
export function Chip({ color }: { color: Color }): ReactNode {
  return (
    <svg role="img" aria-label={color} viewBox="-46 -46 92 92" className="size-6 shrink-0">
      <Piece color={color} />
    </svg>
  );
}

/** Blocks at rest, each on its cell. */
export function Pieces({ blocks, opacity }: { blocks: readonly Omit<Block, 'id'>[]; opacity?: number }): ReactNode {
  return blocks.map((block) => (
    <g key={`${block.x} ${block.y}`} transform={placeAt(block)} opacity={opacity}>
      <Piece color={block.color} />
    </g>
  ));
}

export function Floor({ width, height, fill }: { width: number; height: number; fill: string }): ReactNode {
  return Array.from({ length: width * height }, (_, cell) => {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    return <rect key={cell} x={x * CELL + 3} y={y * CELL + 3} width={94} height={94} rx={14} fill={fill} />;
  });
}
