import type { ReactNode } from 'react';
import type { GameCard } from '@/game-ui/contract';
import { Scene } from './scene';

const PICTURE = ['  .   .', ' word .', '  .*...', '  .    '];
const STAR = 'm5 1.6 1.1 2.2 2.4.3-1.8 1.7.4 2.4L5 7.1 2.9 8.2l.4-2.4-1.8-1.7 2.4-.3z';

function Artwork(): ReactNode {
  return (
    <Scene look="dawn" className="relative size-full">
      <svg aria-hidden viewBox="-10 -7 96 54" preserveAspectRatio="xMidYMid slice" className="size-full">
        {PICTURE.flatMap((line, row) =>
          Array.from(line, (mark, col) => {
            const lettered = /\w/.test(mark);
            return (
              mark !== ' ' && (
                <g key={`${row},${col}`} transform={`translate(${col * 10} ${row * 10})`}>
                  <rect x={0.5} y={0.5} width={9} height={9} rx={1.5} fill={lettered ? 'var(--tile)' : '#ffffffe0'} />
                  {mark === '*' && <path d={STAR} fill="#f2a900" />}
                  {lettered && (
                    <text x={5} y={7.2} fontSize={6} fontWeight={800} textAnchor="middle" fill="white">
                      {mark.toUpperCase()}
                    </text>
                  )}
                </g>
              )
            );
          }),
        )}
      </svg>
    </Scene>
  );
}

export const card: GameCard<'wordplay'> = {
  id: 'wordplay',
  blurb: 'Spell words from a wheel of letters to fill a hidden crossword.',
  kind: 'Solo puzzle',
  scoreUnit: 'words',
  Artwork,
  // Coins for a gift or a spin come with an event of their own.
  visitEvents: ['CoinsChanged', 'DayVisited', 'TriggerMet', 'TriggerDropped'],
  timeZoneNote:
    'WordPlay’s gift and daily puzzle are new at midnight in your time zone. Changing it brings no extra ones.',
  currency: 'coins',
  load: () => import('./ui').then(({ ui }) => ui),
  loadPanels: () => import('./panels/panels').then(({ panels }) => panels),
  loadEditor: () => import('./editor/editor').then(({ editor }) => editor),
};
