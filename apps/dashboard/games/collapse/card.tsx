import type { ReactNode } from 'react';
import type { Block } from '#engines/collapse/board';
import type { GameCard } from '@/game-ui/contract';
import { plural } from '@/ui/format';
import { Floor, Pieces } from './piece';

const SCENE: readonly Omit<Block, 'id'>[] = [
  { x: 1, y: 2, color: 'yellow' },
  { x: 1, y: 0, color: 'green' },
  { x: 2, y: 1, color: 'red' },
  { x: 3, y: 2, color: 'purple' },
  { x: 4, y: 1, color: 'blue' },
  { x: 5, y: 0, color: 'orange' },
];

function Artwork(): ReactNode {
  return (
    <svg aria-hidden viewBox="30 -30 640 360" preserveAspectRatio="xMidYMid slice" className="size-full">
      <rect x={0} y={-100} width={700} height={500} fill="#d9d3c1" />
      <g transform="translate(0 -100)">
        <Floor width={7} height={5} fill="#f3efe4" />
      </g>
      <path
        d="M312 150h70m-20-20l20 20l-20 20"
        fill="none"
        stroke="#4b534f"
        strokeWidth={10}
        strokeLinecap="round"
        strokeLinejoin="round"
      />
      <Pieces blocks={SCENE} />
    </svg>
  );
}

export const card: GameCard<'collapse'> = {
  id: 'collapse',
  blurb: 'Slide, match and merge coloured blocks until none is left.',
  kind: 'Solo puzzle',
  scoreUnit: 'stars',
  Artwork,
  levelTitle: ({ title }) => title,
  caption: ({ world, moves }) => `World ${world} · ${plural(moves, 'move')}`,
  load: () => import('./ui').then(({ ui }) => ui),
  loadPanels: () => import('./panels').then(({ panels }) => panels),
  loadEditor: () => import('./editor').then(({ editor }) => editor),
};
