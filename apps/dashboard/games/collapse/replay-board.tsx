import { ChevronLeft, ChevronRight, Route, Undo2, X } from 'lucide-react';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { blockAt, type Board, type Move } from '#engines/collapse/board';
import { boardAfter, push } from '#engines/collapse/push';
import type { BoardProps, ReplayPosition } from '@/game-ui/contract';
import { Button, IconButton } from '@/ui/button';
import { plural } from '@/ui/format';
import { Badge } from '@/ui/inline';
import { Arrows, type Arrow } from './arrows';
import { MovingBlocks } from './moving-blocks';
import { Pieces } from './piece';
import { moverIn } from './transition';
import { Tray } from './tray';
import { describeMove, wasUndone } from './words';

type Props = Pick<BoardProps<'collapse'>, 'view' | 'events'> & { replay: ReplayPosition<'collapse'> };

/** The solver's line from one of the replay's boards, being stepped through. */
interface Detour {
  readonly name: string;
  readonly start: Board;
  readonly line: readonly Move[];
  readonly played: number;
}

export function ReplayBoard({ view, events, replay }: Props): ReactNode {
  const { steps, seq, analysis, options } = replay;
  const [chosen, setChosen] = useState<{ seq: number; detour: Detour } | null>(null);
  if (chosen && (chosen.seq !== seq || !analysis)) setChosen(null);
  const detour = chosen?.detour;
  const follow = (next: Detour): void => setChosen({ seq, detour: next });

  const before = steps[seq - 1]?.view ?? view;
  const { move, better, bestLine } = analysis?.steps[seq] ?? {};
  const betterLine = better && analysis?.steps[seq - 1]?.bestLine;

  const trail = detour ? boardsAlong(detour) : [];
  const board = trail.at(-1) ?? view;
  const lastMove = detour?.line[detour.played - 1];
  const mover = detour ? lastMove && blockAt(trail.at(-2) ?? board, lastMove)?.id : moverIn(events);
  const next = detour ? detour.line[detour.played] : options.best && !better ? bestLine?.[0] : undefined;

  return (
    <div className="flex flex-col gap-2">
      <Tray
        board={board}
        numbered
        surroundings={27}
        className={detour && 'rounded-3xl outline-3 outline-offset-2 outline-good'}
      >
        <MovingBlocks board={board} mover={mover} step={seq + (detour?.played ?? 0)} />
        {next && <Arrows board={board} arrows={[arrow(board, next, 'better', 'Best')]} />}
        {!detour && move && better && <Comparison before={before} after={view} move={move} better={better} />}
      </Tray>

      <div role="group" aria-label="Lines" className="flex min-h-8 flex-wrap items-center justify-center gap-2">
        {detour ? (
          <DetourControls detour={detour} follow={follow} close={() => setChosen(null)} />
        ) : (
          <>
            {wasUndone(steps, seq) && (
              <Badge tone="warn" icon={Undo2}>
                Later undone
              </Badge>
            )}
            {betterLine && (
              <Button
                size="sm"
                variant="primary"
                icon={Route}
                onClick={() => follow({ name: 'Better line', start: before, line: betterLine, played: 0 })}
              >
                Play the better line
              </Button>
            )}
            {bestLine && bestLine.length > 0 && (
              <Button
                size="sm"
                icon={Route}
                onClick={() => follow({ name: 'Best line', start: view, line: bestLine, played: 0 })}
              >
                Best line from here
              </Button>
            )}
          </>
        )}
      </div>
    </div>
  );
}

function boardsAlong({ start, line, played }: Detour): Board[] {
  const boards = [start];
  let board = start;
  for (const move of line.slice(0, played)) boards.push((board = boardAfter(board, push(board, move) ?? [])));
  return boards;
}

function arrow(board: Board, move: Move, tone: Arrow['tone'], name: string): Arrow {
  return { ...move, tone, title: `${name}: ${describeMove(board, move)}` };
}

/** The move played against the better one. Both start from the board before, whose missing blocks show faintly. */
function Comparison(props: { before: Board; after: Board; move: Move; better: Move }): ReactNode {
  const { before, after, move, better } = props;
  const arrows = [
    { ...arrow(before, move, 'worse', 'Played'), dashed: true, weight: 0.4 },
    { ...arrow(before, better, 'better', 'Better'), mark: '✓' },
  ];
  return (
    <>
      <Pieces blocks={before.blocks.filter((block) => !blockAt(after, block))} opacity={0.3} />
      <Arrows board={before} arrows={arrows} />
    </>
  );
}

function DetourControls(props: { detour: Detour; follow: (detour: Detour) => void; close: () => void }): ReactNode {
  const { detour, follow, close } = props;
  const { name, line, played } = detour;
  // The buttons stay enabled at the ends of the line, since a disabled one would drop the keyboard's focus.
  const go = (by: number): void => follow({ ...detour, played: Math.max(0, Math.min(line.length, played + by)) });
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'ArrowLeft') go(-1);
    else if (event.key === 'ArrowRight') go(1);
    else if (event.key === 'Escape') close();
    else return;
    event.preventDefault();
  };
  return (
    <div className="contents" onKeyDown={onKeyDown}>
      <IconButton size="sm" variant="secondary" icon={ChevronLeft} label="Back along the line" onClick={() => go(-1)} />
      <p role="status" className="min-w-40 text-center text-sm font-medium tabular-nums">
        {name}: {played} of {plural(line.length, 'move')}
      </p>
      <IconButton
        autoFocus
        size="sm"
        variant="primary"
        icon={ChevronRight}
        label="On along the line"
        onClick={() => go(1)}
      />
      <Button size="sm" variant="ghost" icon={X} onClick={close}>
        Close
      </Button>
    </div>
  );
}
