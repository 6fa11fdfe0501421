import type { ReactNode } from 'react';
import { OFFSETS, type Board, type Move } from '#engines/collapse/board';
import { push } from '#engines/collapse/push';
import { CELL, placeAt } from './piece';

export interface Arrow extends Move {
  readonly tone: 'better' | 'worse' | 'plain';
  /** Read out, and shown on hover. */
  readonly title: string;
  /** One or two characters on the arrow, such as its rank. */
  readonly mark?: string;
  /** 0 to 1: how heavily it is drawn. */
  readonly weight?: number;
  readonly dashed?: boolean;
}

const TAIL = 22;
const HEAD = 26;

/** Each arrow runs from its block to where the push would stop or strike on `board`. */
export function Arrows({ board, arrows }: { board: Board; arrows: readonly Arrow[] }): ReactNode {
  return arrows.map((arrow, index) => {
    const { tone, title, mark, weight = 0.7, dashed, direction } = arrow;
    const [slid, collision] = push(board, arrow) ?? [];
    const end = collision ?? slid?.to ?? arrow;
    const cells = Math.max(1, Math.abs(end.x - arrow.x) + Math.abs(end.y - arrow.y));
    const tip = cells * CELL + (collision ? -TAIL : TAIL);
    const angle = (Math.atan2(OFFSETS[direction].y, OFFSETS[direction].x) * 180) / Math.PI;
    // Two blocks pushed at each other share a track, so each keeps to its own side of it.
    const shared = arrows.some((other) => other !== arrow && faces(arrow, other));
    const width = 6 + 8 * weight;
    const shaft = `M${TAIL} 0H${tip - HEAD}`;
    const head = `M${tip} 0l${-HEAD} ${-width - 6}v${2 * width + 12}Z`;
    const color = `var(--${tone})`;
    return (
      <g
        key={index}
        data-arrow={tone}
        transform={`${placeAt(arrow)} rotate(${angle}) translate(0 ${shared ? 18 : 0})`}
        strokeLinejoin="round"
        strokeLinecap="round"
      >
        <title>{title}</title>
        <path d={shaft} stroke="var(--halo)" strokeWidth={width + 6} opacity={dashed ? 0.6 : 1} />
        <path d={head} stroke="var(--halo)" strokeWidth={6} fill={color} paintOrder="stroke" />
        <path d={shaft} stroke={color} strokeWidth={width} strokeDasharray={dashed ? `2 ${width + 6}` : undefined} />
        {mark && (
          <g transform={`translate(${Math.min(CELL * 0.6, tip - HEAD - 12)} 0) rotate(${-angle})`}>
            <circle r={17} fill={color} stroke="var(--halo)" strokeWidth={3} />
            <text dy="0.35em" textAnchor="middle" fontSize={20} fontWeight={700} fill="var(--halo)">
              {mark}
            </text>
          </g>
        )}
      </g>
    );
  });
}

function faces(one: Move, other: Move): boolean {
  const [ahead, back] = [OFFSETS[one.direction], OFFSETS[other.direction]];
  const inLine = ahead.x === 0 ? one.x === other.x : one.y === other.y;
  const toward = (other.x - one.x) * ahead.x + (other.y - one.y) * ahead.y > 0;
  return inLine && toward && ahead.x === -back.x && ahead.y === -back.y;
}
