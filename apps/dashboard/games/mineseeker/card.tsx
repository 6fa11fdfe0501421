import type { ReactNode } from 'react';
import type { GameCard } from '@/game-ui/contract';

const PICTURE = ['...........', '...1 111...', '..R1 1B2...', '...2122R...', '....B112...', '...........'];
const TILE = 30;
const CLUE_COLORS: Readonly<Record<string, string>> = { 1: '#1f5fc4', 2: '#1c6e35', 3: '#c22f35' };

function Tile({ mark, alternate }: { mark: string; alternate: boolean }): ReactNode {
  if (mark === 'R' || mark === 'B') {
    const red = mark === 'R';
    return (
      <>
        <rect width={28} height={28} rx={red ? 5 : 14} fill={red ? '#d5363d' : '#2b74e4'} />
        <path d={red ? 'M9 6h2v1l10 4.5L11 16v4h3v2H7v-2h2z' : 'M9 7h2v1h9l-2.5 3.5L20 15h-9v6H9z'} fill="#fff" />
      </>
    );
  }
  if (mark === '.') return <rect width={28} height={28} rx={5} fill={alternate ? '#588f80' : '#5f9687'} />;
  return (
    <>
      <rect width={28} height={28} rx={5} fill="#f6f2e6" />
      <text x={14} y={20} textAnchor="middle" fontSize={17} fontWeight={800} fill={CLUE_COLORS[mark]}>
        {mark}
      </text>
    </>
  );
}

function Artwork(): ReactNode {
  return (
    <svg aria-hidden viewBox="0 0 320 180" preserveAspectRatio="xMidYMid slice" className="size-full bg-felt">
      {PICTURE.flatMap((line, row) =>
        [...line].map((mark, col) => (
          <g key={`${row} ${col}`} transform={`translate(${col * TILE - 4} ${row * TILE + 1})`}>
            <Tile mark={mark} alternate={(row + col) % 2 === 1} />
          </g>
        )),
      )}
    </svg>
  );
}

export const card: GameCard<'mineseeker'> = {
  id: 'mineseeker',
  blurb: 'Take turns on one minefield. Find a mine and move again; the first to 26 wins.',
  kind: 'Two players',
  scoreUnit: 'mines',
  Artwork,
  quickStart: { options: { opponent: 'bot' }, note: 'Start against a bot.' },
  clockRuns: ({ turnEndsAt }) => turnEndsAt !== null,
  load: () => import('./ui').then(({ ui }) => ui),
};
