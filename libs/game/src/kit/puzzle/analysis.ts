import { countGrades, type Grade, type PlayedStep } from '../../analysis';
import { sameJson } from '../change';
import { isFact, stateOf } from '../played';
import type { AnyMove } from '../shapes';
import { countMoves, describeMove } from '../words';
import type { Attempt, PuzzleEvent } from './attempt';
import type { AnyPuzzle } from './definition';
import type { PuzzleAnalysis, PuzzleStep } from './shapes';
import { LEVEL_BUDGET, Solver } from './solver';
import type { PuzzleTypes } from './types';

/** The solver's budget for a whole attempt. */
const ATTEMPT_BUDGET = 2 * LEVEL_BUDGET;

type Outlook = Pick<PuzzleStep, 'solvable' | 'value' | 'bestNext'>;
type Judgement = Pick<PuzzleStep, 'grade' | 'wasted' | 'fatal' | 'note'>;

const UNKNOWN: Outlook = { solvable: null, value: null, bestNext: null };
const LOST: Outlook = { ...UNKNOWN, solvable: false };
const UNGRADED = { grade: null, wasted: null, fatal: false };
const GAME_CHANGED: PuzzleAnalysis = { steps: [], players: [], gameChanged: true };

/** How far each state is from a solution. One search settles every state along the line that it finds. */
class Outlooks {
  private readonly known = new Map<string, Outlook>();
  bestLine: readonly AnyMove[] | null = null;

  constructor(
    private readonly solver: Solver,
    private left: number,
  ) {}

  of(state: unknown): Outlook {
    const { solver, known } = this;
    const key = solver.keyOf(state);
    const found = known.get(key);
    if (found) return found;
    // Half is kept back, so that a hard opening does not leave an easy ending ungraded.
    const { verdict, line, spent } = solver.search(state, Math.ceil(this.left / 2));
    this.left -= spent;
    if (verdict !== 'solved') known.set(key, verdict === 'unsolvable' ? LOST : UNKNOWN);
    else {
      if (key === solver.keyOf(solver.start)) this.bestLine = line;
      for (const [made, along] of [state, ...solver.follow(state, line)].entries()) {
        known.set(solver.keyOf(along), { solvable: true, value: line.length - made, bestNext: line[made] ?? null });
      }
    }
    return known.get(key) ?? UNKNOWN;
  }
}

export function analyse(
  puzzle: AnyPuzzle,
  played: readonly PlayedStep<PuzzleTypes>[],
  budget = ATTEMPT_BUDGET,
): PuzzleAnalysis {
  const [first, last] = [played[0]?.state, played.at(-1)?.state];
  if (!first || !last) return { steps: [], players: [] };
  const solver = new Solver(puzzle, stateOf(puzzle, first));
  if (!playsAlike(puzzle, solver, played)) return GAME_CHANGED;
  const outlooks = new Outlooks(solver, budget);
  const { playerId, par, optimum } = last.start;
  const today = outlooks.of(solver.start);
  if (optimum !== null && today.solvable !== null && today.value !== optimum) return GAME_CHANGED;
  const [steps, standing]: [PuzzleStep[], number[]] = [[], []];

  for (const { seq, events, state: attempt } of played) {
    const [event] = events.filter((each) => !isFact(each));
    const [before, moved] = [steps.at(-1) ?? UNKNOWN, event?.type === 'MoveMade'];
    const after = moved && before.solvable === false ? LOST : outlooks.of(stateOf(puzzle, attempt));
    const judged = moved
      ? judge(before, after, attempt)
      : { ...UNGRADED, note: `${describeStep(event, attempt)} ${describeOutlook(after)}` };
    steps.push({ seq, playerId: moved ? playerId : null, ...after, ...judged, undone: false });
    if (moved) standing.push(seq);
    else if (event?.type === 'MoveUndone') standing.pop();
  }

  const stood = new Set(standing);
  const kept = steps.filter(({ seq }) => stood.has(seq));
  const player = {
    ...{ playerId, grades: countGrades(steps, playerId), moves: last.moves, undos: last.undos, par },
    optimum: today.value ?? optimum,
    wasted: kept.reduce((sum, { wasted }) => sum + (wasted ?? 0), 0),
    fatalSeq: kept.find(({ fatal }) => fatal)?.seq ?? null,
  };
  return {
    steps: steps.map((step) => ({ ...step, undone: step.playerId !== null && !stood.has(step.seq) })),
    players: [player],
    bestLine: outlooks.bestLine,
  };
}

/** Whether today's code would have given the same attempt. If not, its grades would be those of another game. */
function playsAlike(puzzle: AnyPuzzle, solver: Solver, played: readonly PlayedStep<PuzzleTypes>[]): boolean {
  return played.every(({ events, state: attempt }, index) => {
    const [[event], before] = [events, played[index - 1]?.state];
    if (!event || isFact(event) || event.type !== 'MoveMade' || event.final || !before) return true;
    const state = stateOf(puzzle, attempt);
    if (puzzle.solved(state) !== (attempt.outcome === 'solved')) return false;
    return sameJson(solver.after(stateOf(puzzle, before), event.move), state);
  });
}

function judge(before: Outlook, after: Outlook, { moves, start: { par } }: Attempt): Judgement {
  if (before.solvable === false) return { ...UNGRADED, note: 'The level was already unsolvable.' };
  const advice = before.bestNext ? ` Better was “${describeMove(before.bestNext)}”.` : '';
  if (before.solvable && after.solvable === false) {
    return { grade: 'blunder', wasted: null, fatal: true, note: `This made the level unsolvable.${advice}` };
  }
  if (before.value === null || after.value === null) return { ...UNGRADED, note: describeOutlook(after) };
  // Below zero only where the rules have changed since.
  const wasted = Math.max(0, 1 + after.value - before.value);
  if (wasted === 0) return { grade: 'best', wasted, fatal: false, note: `A best move. ${describeOutlook(after)}` };
  const withinPar = par !== null && moves + after.value <= par;
  // Any step the wrong way that can be stepped back costs two, so only more than that is a mistake.
  const grade: Grade = withinPar ? 'good' : wasted > 2 ? 'mistake' : 'inaccuracy';
  const note = `Wasted ${countMoves(wasted)}${withinPar ? ', with par still in reach' : ''}.${advice}`;
  return { grade, wasted, fatal: false, note };
}

function describeStep(event: PuzzleEvent | undefined, { outcome }: Attempt): string {
  if (event?.type === 'MoveUndone') return 'Took a move back.';
  if (outcome) return outcome === 'quit' ? 'Gave up.' : 'Restarted the level.';
  return 'The start.';
}

function describeOutlook({ solvable, value }: Outlook): string {
  if (solvable === false) return 'The level is unsolvable.';
  if (value === null) return 'The solver cannot tell how far a solution is from here.';
  return value === 0 ? 'Solved.' : `It can be solved in ${countMoves(value)}.`;
}
