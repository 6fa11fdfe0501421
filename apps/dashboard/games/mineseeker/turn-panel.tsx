import clsx from 'clsx';
import { Bomb, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Side } from '#engines/mineseeker/board';
import { mayBomb, type View } from '#engines/mineseeker/view';
import type { LiveMatch } from '@/data/live-match';
import { ResignButton } from '@/matches/resign-button';
import { Button } from '@/ui/button';
import { plural } from '@/ui/format';
import { Kbd } from '@/ui/inline';
import type { Hand, Tool } from './controls';
import { SIDE_INKS } from './sides';

interface Props {
  live: LiveMatch<'mineseeker'>;
  side: Side;
  hand: Hand;
  /** Null until it is known. */
  opponentConnected: boolean | null;
}

function adviceFor(view: View, side: Side, tool: Tool): string {
  if (tool === 'bomb') return 'Aim, then click to drop it. On a touch screen, tap the same cell twice.';
  if (tool === 'mark') return 'Pick cells to mark. Only you see marks, and a marked cell cannot be opened.';
  if (view.turn !== side) return 'Meanwhile you can mark cells.';
  const chain = view.seats[side].chainCurrent;
  if (chain > 0) return `${chain > 1 ? `${chain} mines in a row` : 'A mine'}! Move again.`;
  return 'Find a mine to score and move again.';
}

function bombState(view: View, side: Side): string {
  if (view.seats[side].bombs === 0) return 'You have used your bomb.';
  if (mayBomb(view, side)) return 'Your bomb is ready: it takes every mine in 5 × 5 cells and ends your turn.';
  return `Your bomb unlocks while you are ${plural(view.rules.bombDeficit, 'mine')} or more behind.`;
}

export function TurnPanel({ live, side, hand, opponentConnected }: Props): ReactNode {
  const { view } = live.match;
  const { tool, toggleTool, canBomb } = hand;
  const myTurn = view.turn === side;
  const online = live.connection === 'open';
  return (
    <section aria-label="Your move" className="flex flex-col gap-1.5 lg:card lg:gap-3 lg:p-5">
      <div role="status">
        <h2 className={clsx('text-lg/6 font-bold lg:text-2xl', myTurn && SIDE_INKS[side])}>
          {myTurn ? 'Your turn' : "Opponent's turn"}
        </h2>
        <p className="min-h-5 text-sm text-muted">
          {online ? adviceFor(view, side, tool) : 'The connection is down. The match goes on when it is back.'}
        </p>
      </div>
      <div className="flex gap-2 *:grow max-lg:order-first max-sm:*:px-2">
        <Button
          icon={Bomb}
          variant={tool === 'bomb' ? 'gold' : 'secondary'}
          aria-pressed={tool === 'bomb'}
          disabled={!canBomb}
          onClick={() => toggleTool('bomb')}
        >
          Bomb
        </Button>
        <Button
          icon={X}
          variant={tool === 'mark' ? 'gold' : 'secondary'}
          aria-pressed={tool === 'mark'}
          onClick={() => toggleTool('mark')}
        >
          Mark
        </Button>
        <ResignButton seats={2} resign={() => live.act({ type: 'resign' })} />
      </div>
      <p className="text-xs text-muted">{bombState(view, side)}</p>
      {online && opponentConnected !== null && (
        <p className="flex items-center gap-2 text-xs font-medium">
          <span className={clsx('size-2 rounded-full', opponentConnected ? 'bg-good' : 'bg-warn')} />
          {opponentConnected ? 'Your opponent is connected' : 'Your opponent is not connected'}
        </p>
      )}
      <p className="border-t pt-3 text-xs leading-6 text-muted pointer-coarse:hidden">
        <Kbd>←</Kbd> <Kbd>→</Kbd> <Kbd>↑</Kbd> <Kbd>↓</Kbd> move, <Kbd>Enter</Kbd> opens, <Kbd>B</Kbd> takes the bomb,{' '}
        <Kbd>M</Kbd> or a right click marks.
      </p>
    </section>
  );
}
