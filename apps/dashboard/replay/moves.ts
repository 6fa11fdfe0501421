import type { GameId } from '#engines/registry';
import type { AnalysedStep, Analysis } from '#game/analysis';
import type { PlayerName } from '#protocol/common';
import type { Replay } from '#protocol/matches';
import type { AnalysisUi, GameUi, StepDescription } from '@/game-ui/contract';
import type { Playhead } from './playhead';

/** Where a step stands among the moves. Every count of moves on the page is made from these. */
export interface Count {
  readonly seq: number;
  /** False for a step such as joining, reading a hint or undoing. */
  readonly isMove: boolean;
  /** The moves on the board after the step, as the match's own result counts them. So it is a move's number. */
  readonly number: number;
  readonly undone: boolean;
}

/** One step as the move list and the commentary tell it. */
export interface Move extends StepDescription, Count {
  /** Null in a solo match, where it goes without saying. */
  readonly player: PlayerName | null;
  readonly color: string | undefined;
  readonly analysed: AnalysedStep | undefined;
}

/** A replay whose analysis has come, as the parts that show grades need it. */
export interface Review {
  readonly replay: Replay;
  readonly analysis: Analysis;
  readonly ui: AnalysisUi<GameId>;
  readonly playhead: Playhead;
}

export function countMoves({ steps }: Replay, ui: GameUi): Count[] {
  const standing: { undone: boolean }[] = [];
  return steps.map((step) => {
    const change = ui.movesIn?.(step) ?? Number(step.seq > 0);
    const count = { seq: step.seq, isMove: change > 0, number: standing.length + change, undone: false };
    if (change > 0) standing.push(count);
    if (change < 0) for (const taken of standing.splice(change)) taken.undone = true;
    return count;
  });
}

export function nameStep({ seq, isMove, number }: Count): string {
  if (isMove) return `Move ${number}`;
  if (number > 0) return `After move ${number}`;
  return seq === 0 ? 'The start' : 'Before the first move';
}

export function describeMoves(replay: Replay, ui: GameUi, counts: readonly Count[], analysis: Analysis | null): Move[] {
  return replay.steps.map((step) => {
    const seat = replay.players.length > 1 ? replay.players.findIndex(({ id }) => id === step.playerId) : -1;
    return {
      ...ui.describeStep(step, replay),
      ...(counts[step.seq] as Count),
      player: replay.players[seat] ?? null,
      color: ui.seatColors?.[seat],
      analysed: analysis?.steps[step.seq],
    };
  });
}
