import { countGrades, type AnalysedStep, type Grade, type PlayedStep, type PlayerAnalysis } from '#game/analysis';
import { countMoves } from '#game/kit/words';
import type { View } from './advance';
import { blockAt, type Move } from './board';
import { estimate } from './estimate';
import type { CollapseEvent } from './events';
import type { Attempt } from './evolve';
import { moveIn, undoneSteps } from './history';
import { Outlooks, UNKNOWN, type Outlook } from './outlook';

/** The solver's budget in positions: for one step, and for a whole attempt. */
const ANALYSIS_BUDGET = { step: 500_000, attempt: 4_000_000 };

/** Its outlook is that of the board after the step. */
export interface CollapseStep extends AnalysedStep, Outlook {
  /** The push that this step played. */
  readonly move: Move | null;
  /** 1 + distance after − distance before; null unless both are known. */
  readonly wasted: number | null;
  /** Set on a move that made a solvable board unsolvable. */
  readonly fatal: boolean;
  /** A best move on the board before this step, when the one played was worse. */
  readonly better: Move | null;
  /** Set on a move that was later taken back. */
  readonly undone: boolean;
}

export interface CollapsePlayer extends PlayerAnalysis {
  readonly moves: number;
  readonly par: number;
  readonly optimum: number;
  /** By the moves that stood at the end. */
  readonly wasted: number;
  readonly undos: number;
  readonly hints: number;
  /** The step that lost the attempt: a fatal move that was never taken back. */
  readonly fatalSeq: number | null;
}

export interface CollapseAnalysis {
  readonly steps: readonly CollapseStep[];
  readonly players: readonly CollapsePlayer[];
}

type Step = PlayedStep<{ event: CollapseEvent; match: Attempt }>;
type Judgement = Pick<CollapseStep, 'grade' | 'wasted' | 'fatal' | 'better' | 'note'>;

const UNGRADED = { grade: null, wasted: null, fatal: false, better: null };

export function analyse(played: readonly Step[], budget = ANALYSIS_BUDGET): CollapseAnalysis {
  const last = played.at(-1);
  if (!last) return { steps: [], players: [] };
  const { start, view } = last.state;
  const outlooks = new Outlooks(budget);
  const undone = undoneSteps(played);

  const steps: CollapseStep[] = [];
  for (const [index, { seq, events, state }] of played.entries()) {
    const before = steps.at(-1) ?? UNKNOWN;
    const move = moveIn(events);
    let after = outlooks.of(state.view, move !== null && before.solvable === false);
    if (state.view.moves === 0 && after.solvable === null)
      after = { ...after, solvable: true, distance: start.optimum };
    const boardBefore = played[index - 1]?.state.view ?? state.view;
    const judged = move
      ? judgeMove(before, after, boardBefore, state.view)
      : { ...UNGRADED, note: `${describeStep(events)} ${describeOutlook(after)}` };
    const playerId = move ? start.playerId : null;
    steps.push({ seq, playerId, value: after.distance, ...after, move, ...judged, undone: undone.has(seq) });
  }

  const standing = steps.filter((step) => !step.undone);
  const player = {
    playerId: start.playerId,
    grades: countGrades(steps, start.playerId),
    moves: view.moves,
    par: view.par,
    optimum: start.optimum,
    wasted: standing.reduce((sum, { wasted }) => sum + (wasted ?? 0), 0),
    undos: view.undos,
    hints: view.hints.length,
    fatalSeq: standing.find(({ fatal }) => fatal)?.seq ?? null,
  };
  return { steps, players: [player] };
}

function judgeMove(before: Outlook, after: Outlook, viewBefore: View, view: View): Judgement {
  if (before.solvable === false) return { ...UNGRADED, note: 'The board was already unsolvable.' };
  const better = before.bestLine?.[0] ?? null;
  const advice = better ? ` Better was ${describeMove(viewBefore, better)}.` : '';
  if (before.solvable && after.solvable === false) {
    const reason = estimate(view) === Infinity ? 'the colours left cannot pair off' : 'the blocks left cannot all meet';
    const note = `This made the board unsolvable: ${reason}.${advice}`;
    return { grade: 'blunder', wasted: null, fatal: true, better, note };
  }
  if (before.distance === null || after.distance === null) {
    const note =
      after.solvable === null ? describeOutlook(after) : `This move's cost is unknown. ${describeOutlook(after)}`;
    return { ...UNGRADED, note };
  }
  const wasted = 1 + after.distance - before.distance;
  if (wasted === 0) return { ...UNGRADED, grade: 'best', wasted, note: `A best move. ${describeOutlook(after)}` };
  const withinPar = view.moves + after.distance <= view.par;
  const grade: Grade = wasted > 1 ? 'mistake' : withinPar ? 'good' : 'inaccuracy';
  const note = `Wasted ${countMoves(wasted)}${withinPar ? ', with par still in reach' : ''}.${advice}`;
  return { grade, wasted, fatal: false, better, note };
}

function describeMove(view: View, move: Move): string {
  return `${blockAt(view, move)?.color} at (${move.x}, ${move.y}) ${move.direction}`;
}

function describeStep([event]: readonly CollapseEvent[]): string {
  if (event?.type === 'MoveUndone') return 'Took a move back.';
  if (event?.type === 'HintRevealed') return 'Read a hint.';
  if (event?.type === 'AttemptAbandoned') return event.reason === 'quit' ? 'Gave up.' : 'Restarted the level.';
  return 'The start.';
}

function describeOutlook({ solvable, distance }: Outlook): string {
  if (solvable === false) return 'The board is unsolvable.';
  if (distance === null) return "The distance to a solution is unknown: the solver's budget ran out.";
  return distance === 0 ? 'The board is clear.' : `The board can be cleared in ${countMoves(distance)}.`;
}
