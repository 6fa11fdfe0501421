import { unwrap } from '../../refusal';
import { scatter, type Party, type Seat, type Seen } from '../../simulation';
import { SECOND } from '../../time';
import type { AnyMove } from '../shapes';
import type { AnyPuzzle } from './definition';
import type { Solver } from './solver';
import type { PuzzleTypes } from './types';

/** What sets one simulated player apart from another. */
export interface Temperament {
  /** How easily they stray from a best line. It tells more with many choices, and far from the end. */
  readonly blur: number;
  /** The moves that they think through to find a way on. */
  readonly sight: number;
  /** Seconds for an easy move. */
  readonly pace: number;
  /** The chance of taking a stray move back at once. */
  readonly undoHabit: number;
  /** Setbacks that they bear in one attempt, and failed attempts in a row. */
  readonly patience: number;
}

/** A solver, and by key the rest of a solution from each state on it. Null where there can be no solver. */
export type Guide = { readonly solver: Solver; readonly lines: ReadonlyMap<string, readonly AnyMove[]> } | null;

export type Ending = 'solved' | 'retry' | 'quit';

/** A slip is half as likely this many moves from the end as it is far from it. */
const NEAR_THE_END = 4;
/** Moves made with no plan, for each point of patience, before it counts as a setback. */
const AIMLESS_MOVES = { lost: 1, unguided: 15 };
const CHANCE_OF_RESTART = 0.25;

/**
 * One simulated player at one level: a walk that leans towards the solution. After a slip they search for a way on, as
 * far as they can see. Where no solution is known they search or guess from the start.
 */
export class SimulatedAttempt {
  private plan: AnyMove[] = [];
  /** Moves made since they last had a plan. */
  private aimless = 0;
  private setbacks = 0;

  constructor(
    private readonly puzzle: AnyPuzzle,
    private readonly party: Party<PuzzleTypes>,
    private readonly seat: Seat<PuzzleTypes>,
    private readonly temperament: Temperament,
    private readonly guide: Guide,
    private seen: Seen<PuzzleTypes>,
  ) {}

  async play(): Promise<Ending> {
    const { patience } = this.temperament;
    const borne = patience * (this.guide?.lines.size ? AIMLESS_MOVES.lost : AIMLESS_MOVES.unguided);
    while (!this.seen.view.outcome) {
      const moves = await this.legalMoves();
      if (this.plan.length === 0 && this.aimless < borne) this.plan = this.think();
      if (moves.length > 0 && (this.plan.length > 0 || this.aimless < borne)) {
        if (await this.move(moves)) continue;
        return 'retry';
      }
      const ending = await this.recover();
      if (ending) return ending;
    }
    return this.seen.view.outcome === 'solved' ? 'solved' : 'retry';
  }

  private async legalMoves(): Promise<readonly AnyMove[]> {
    const { puzzle, seen } = this;
    return puzzle.view ? (await this.seat.look(seen.id)).moves : (puzzle.legalMoves?.(seen.view.state, 0) ?? []);
  }

  private think(): AnyMove[] {
    if (!this.guide) return [];
    const [{ solver, lines }, { state }] = [this.guide, this.seen.view];
    const onLine = lines.get(solver.keyOf(state));
    if (onLine) return [...onLine];
    // The longer they have been lost, the less they think, which also bounds the work.
    const sight = (this.temperament.sight * scatter(this.party, 0.7)) / Math.max(1, this.aimless);
    const { line } = solver.search(state, sight, { goals: lines });
    const rest = line.length > 0 && lines.get(solver.keyOf(solver.follow(state, line).at(-1)));
    return [...line, ...(rest || [])];
  }

  /** False when the game refused a move that it had listed. */
  private async move(moves: readonly AnyMove[]): Promise<boolean> {
    const { random } = this.party;
    const { blur, undoHabit } = this.temperament;
    const toGo = this.plan.length;
    const risk = blur * Math.log2(moves.length) * (toGo > 0 ? toGo / (toGo + NEAR_THE_END) : 1);
    const intended = this.plan[0] ?? this.puzzle.bot?.(this.seen.view.state, moves, random);
    if (intended && random.chance(Math.exp(-risk))) {
      this.aimless = this.plan.shift() ? 0 : this.aimless + 1;
      return this.send(intended, 1);
    }
    this.aimless = toGo > 0 ? 1 : this.aimless + 1;
    this.plan = [];
    if (!(await this.send(random.pick(moves), 2))) return false;
    if (toGo === 0 || !this.seen.view.canUndo || !random.chance(undoHabit)) return true;
    this.aimless = 0;
    return this.send({ type: 'undo' }, 1);
  }

  /** Deals with being stuck; gives the ending if it ends the attempt. */
  private async recover(): Promise<Ending | null> {
    if (++this.setbacks > this.temperament.patience) {
      await this.send({ type: 'quit' }, 3);
      return 'quit';
    }
    if (!this.seen.view.canUndo || this.party.random.chance(CHANCE_OF_RESTART)) return 'retry';
    for (let back = Math.max(1, this.aimless); back > 0 && this.seen.view.canUndo; back--) {
      await this.send({ type: 'undo' }, 0.4);
    }
    this.aimless = 0;
    return null;
  }

  private async send(command: AnyMove, effort: number): Promise<boolean> {
    this.party.wait(effort * this.temperament.pace * scatter(this.party, 0.4) * SECOND);
    const seen = await this.seat.send(this.seen.id, command);
    if (!seen.ok && ['illegal-move', 'too-many-moves'].includes(seen.code)) return false;
    this.seen = unwrap(seen);
    return true;
  }
}
