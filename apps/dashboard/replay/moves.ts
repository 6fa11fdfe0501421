import type { AnalysedStep, Analysis } from '#engines/core/analysis';
import type { PlayerName } from '#protocol/common';
import type { Replay } from '#protocol/matches';
import type { GameUi, StepDescription } from '@/games/contract';

/** One step as the move list and the commentary tell it. */
export interface Move extends StepDescription {
  readonly seq: number;
  /** Null in a solo match, where it goes without saying. */
  readonly player: PlayerName | null;
  readonly color: string | undefined;
  readonly analysed: AnalysedStep | undefined;
}

export function describeMoves(replay: Replay, ui: GameUi, analysis: Analysis | null): Move[] {
  return replay.steps.map((step) => {
    const seat = replay.players.length > 1 ? replay.players.findIndex(({ id }) => id === step.playerId) : -1;
    return {
      ...ui.describeStep(step, replay),
      seq: step.seq,
      player: replay.players[seat] ?? null,
      color: ui.seatColors?.[seat],
      analysed: analysis?.steps[step.seq],
    };
  });
}
