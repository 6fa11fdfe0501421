import clsx from 'clsx';
import { Eye, Undo2 } from 'lucide-react';
import { useEffect, useMemo, type ReactNode } from 'react';
import type { BoardUpdate } from '#game/kit/board';
import type { PuzzleView } from '#game/kit/puzzle/shapes';
import type { AnyMove } from '#game/kit/shapes';
import { newCommandId } from '#protocol/client/command-id';
import { sendDevCommand, type DevMatch, type Sight } from '#protocol/dev';
import type { GameDescription } from '#protocol/server';
import { BoardHost } from '@/board/board-host';
import { GameBoard } from '@/board/game-board';
import { useMoveQueue, useSingleMove } from '@/board/sending';
import { visitor } from '@/data/client';
import { SEAT_COLORS } from '@/generic/steps';
import { Button } from '@/ui/button';
import { Badge } from '@/ui/inline';
import { reportError } from './errors';
import { Json } from './stored';

interface SeatProps {
  game: GameDescription;
  match: DevMatch;
  /** Null for the spectator. */
  seat: number | null;
  sight: Sight;
  /** Counts reloads, each of which opens the board afresh. */
  reloads: number;
}

/** The match as one viewer gets it. */
export function Seat({ game, match, seat, sight, reloads }: SeatProps): ReactNode {
  const player = seat === null ? undefined : match.players[seat];
  const name = player?.name ?? 'Spectator';
  const sendCommand = (command: AnyMove): Promise<Pick<DevMatch, 'status'>> =>
    visitor.call(sendDevCommand, {
      params: { id: match.id },
      body: { commandId: newCommandId(), seat: seat ?? 0, command: { ...command } },
    });
  const [queue, single] = [useMoveQueue(sendCommand), useSingleMove(sendCommand)];
  const solo = match.players.length === 1;
  // A board that listens to the whole window hears the keys that were meant for another seat.
  const send = (move: AnyMove): Promise<boolean> =>
    sight.active ? (solo ? queue.send : single)(move) : Promise.resolve(false);
  const update = useUpdate(game, match, seat, sight);
  const drawn = { mode: player ? 'play' : 'watch', update, send: player && send } as const;
  const plain = <GameBoard game={{ ...game, board: null }} {...drawn} />;
  const { board } = game;

  return (
    <section
      aria-label={name}
      className={clsx('card flex min-w-0 flex-col gap-3 p-3', sight.active && !solo && 'ring-2 ring-accent')}
    >
      <div className="flex min-h-6 items-center gap-2">
        {seat === null ? (
          <Eye className="size-4 text-muted" />
        ) : (
          <span className="size-2.5 rounded-full" style={{ background: SEAT_COLORS[seat] }} />
        )}
        <h2 className="text-sm">{name}</h2>
        {seat !== null && !solo && <code className="text-xs text-muted">seat {seat}</code>}
        <span className="ml-auto">
          {sight.active && !solo && <Badge tone="accent">To move</Badge>}
          {player?.placing && <Badge tone={player.placing === 1 ? 'good' : 'neutral'}>Place {player.placing}</Badge>}
        </span>
      </div>
      <div key={reloads} className="mx-auto w-full max-w-sm">
        {sight.view === null ? (
          <p className="py-8 text-center text-sm text-muted">Nothing can be shown until the error is mended.</p>
        ) : board ? (
          <BoardHost
            files={board}
            fallback={(error) => (
              <Reported script={board.script} error={error}>
                {plain}
              </Reported>
            )}
            {...drawn}
          />
        ) : (
          plain
        )}
      </div>
      {player && game.shapes === 'puzzle' && sight.view && (
        <PuzzleControls view={sight.view as PuzzleView} undo={() => void send({ type: 'undo' })} />
      )}
      {queue.refusal && (
        <p role="status" className="text-sm font-medium text-warn">
          {queue.refusal}
        </p>
      )}
      {sight.view && (
        <details className="mt-auto text-sm">
          <summary className="cursor-pointer text-muted">What it is sent</summary>
          <Json
            label={`What ${name} is sent`}
            value={{ view: update.view, moves: sight.moves, events: sight.events }}
          />
        </details>
      )}
    </section>
  );
}

function useUpdate({ shapes }: GameDescription, match: DevMatch, seat: number | null, sight: Sight): BoardUpdate {
  const { seq, seats, players, status } = match;
  // A board is told of each new list, and two steps may have equal events.
  const { events } = useMemo(() => ({ seq, events: [...sight.events] }), [seq, sight.events]);
  return useMemo(() => {
    const { view, moves, active } = sight;
    return {
      view: shapes ? (view as { state: unknown } | null)?.state : view,
      // A puzzle's spectator looks over the player's shoulder.
      seat: shapes === 'puzzle' ? 0 : seat,
      turn: seats.flatMap((each, at) => (each.active ? at : [])),
      players: players.map(({ name }) => ({ name })),
      finished: status === 'finished',
      ...{ moves, active, events },
    } as BoardUpdate;
  }, [shapes, seat, sight, seats, players, status, events]);
}

function Reported({ script, error, children }: { script: string; error: unknown; children: ReactNode }): ReactNode {
  useEffect(() => reportError(script, error), [script, error]);
  return children;
}

function PuzzleControls({ view, undo }: { view: PuzzleView; undo: () => void }): ReactNode {
  const { moves, par, points, canUndo } = view;
  return (
    <div className="flex items-center justify-between gap-3 text-sm">
      <p className="tabular-nums">
        {[`Moves ${moves}`, par !== null && `Par ${par}`, points > 0 && `Points ${points}`].filter(Boolean).join(' · ')}
      </p>
      <Button size="sm" icon={Undo2} disabled={!canUndo} onClick={undo}>
        Undo
      </Button>
    </div>
  );
}
