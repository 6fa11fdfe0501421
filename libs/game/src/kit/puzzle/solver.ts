import type { Checkpoint } from '../../editing';
import { isRecord } from '../../file-fields';
import { randomFrom } from '../../random';
import { jsonCopy, sameJson } from '../change';
import { KIT_LIMITS } from '../limits';
import { quietContext, Refused, runMove } from '../make-move';
import type { AnyMove } from '../shapes';
import type { AnyPuzzle } from './definition';

/** Budgets count moves tried. Each this many characters of a state's key count as one more, which bounds memory too. */
const KEY_LENGTH_PER_MOVE = 100;
export const LEVEL_BUDGET = 3_000_000;

/** `chance`: a move drew at random, so nothing can be proven. */
export type Verdict = 'solved' | 'unsolvable' | 'over-budget' | 'chance';

export interface Search {
  readonly verdict: Verdict;
  /** A shortest solution, when it is solved. */
  readonly line: readonly AnyMove[];
  /** The distinct states that it reached. */
  readonly states: number;
  readonly spent: number;
}

/** Either gives a line sooner, but not the shortest. */
interface Shortcuts {
  /** The keys of other states to stop at. */
  readonly goals?: ReadonlyMap<string, unknown>;
  /** A whole number to multiply the lower bound by. */
  readonly weight?: number;
}

interface Node {
  /** Dropped once the node is expanded, or a shorter way to it is found. */
  state: unknown;
  readonly depth: number;
  readonly parent: Node | null;
  readonly move: AnyMove | null;
}

class DrewAtRandom extends Error {}

const CONTEXT = quietContext(
  0,
  randomFrom(() => {
    throw new DrewAtRandom();
  }),
);

/** A solver needs legal moves, and must not know more than a player does. */
export function canSolve({ legalMoves, view }: AnyPuzzle): boolean {
  return legalMoves !== undefined && view === undefined;
}

/** Searches the states that follow from one start, knowing nothing of the game but its definition. */
export class Solver {
  /** Not frozen, since V8 reads frozen lists slowly. */
  readonly start: unknown;
  /** Where the search has got to, should the game's code throw there. */
  private node: Node | undefined;
  private move: AnyMove | undefined;
  private readonly fixed: readonly (readonly [name: string, value: unknown, json: string])[];

  constructor(
    private readonly puzzle: AnyPuzzle,
    start: unknown,
    private readonly checkpoint?: Checkpoint,
  ) {
    this.start = jsonCopy(start, ['state']);
    const fields = isRecord(this.start) ? Object.entries(this.start) : [];
    this.fixed = fields.map(([name, value]) => [name, value, JSON.stringify(value)]);
  }

  /** Leaves out the fields that are as they were at the start, such as walls, which are most of a state. */
  keyOf(state: unknown): string {
    const { start } = this;
    if (!isRecord(state) || !isRecord(start)) return JSON.stringify(state);
    let key = '';
    for (const [name, first, firstJson] of this.fixed) {
      const value = state[name];
      const json = value === first ? firstJson : typeof value === 'number' ? String(value) : JSON.stringify(value);
      key += json === firstJson ? '\n' : `${json}\n`;
    }
    for (const name in state) if (!Object.hasOwn(start, name)) key += `${name}\n${JSON.stringify(state[name])}\n`;
    return key;
  }

  /** The states along a line that a search gave, after each of its moves. */
  follow(from: unknown, line: readonly AnyMove[]): unknown[] {
    let state = from;
    return line.map((move) => (state = runMove(this.puzzle, state, move, CONTEXT)));
  }

  /** The state after a move that was found or made earlier; undefined if today's code does not simply allow it. */
  after(state: unknown, move: AnyMove): unknown {
    const { puzzle } = this;
    try {
      if (puzzle.solved(state) || puzzle.failed?.(state)) return undefined;
      if (!puzzle.legalMoves?.(state, 0).some((legal) => sameJson(legal, move))) return undefined;
      return runMove(puzzle, state, move, CONTEXT);
    } catch (error) {
      if (error instanceof Refused || error instanceof DrewAtRandom) return undefined;
      throw error;
    }
  }

  isSolution(line: readonly AnyMove[]): boolean {
    const end = line.reduce((state, move) => (state === undefined ? state : this.after(state, move)), this.start);
    return end !== undefined && this.puzzle.solved(end);
  }

  /**
   * A*, which without a `lowerBound` is breadth-first.
   * What the game throws is passed on with the `moves` that led to it.
   */
  search(from: unknown, budget: number, shortcuts: Shortcuts = {}): Search {
    try {
      return this.explore(from, budget, shortcuts);
    } catch (error) {
      if (isRecord(error)) Reflect.set(error, 'moves', lineTo(this.node).concat(this.move ?? []));
      throw error;
    } finally {
      this.node = this.move = undefined;
    }
  }

  private explore(from: unknown, budget: number, { goals, weight = 1 }: Shortcuts): Search {
    const { puzzle } = this;
    const root: Node = { state: from, depth: 0, parent: null, move: null };
    const seen = new Map([[this.keyOf(from), root]]);
    let spent = 0;
    const end = (verdict: Verdict, node?: Node): Search => ({ verdict, line: lineTo(node), states: seen.size, spent });
    if (puzzle.solved(from)) return end('solved');
    if (puzzle.failed?.(from)) return end('unsolvable');

    // By the least length of a solution through them.
    const open: (Node[] | undefined)[] = [[root]];
    for (let length = 0; length < open.length; length++) {
      for (let node = open[length]?.pop(); node; node = open[length]?.pop()) {
        const { state } = node;
        if (state === undefined) continue;
        if (spent >= budget) return end('over-budget');
        this.checkpoint?.();
        node.state = undefined;
        const depth = node.depth + 1;
        this.node = node;
        this.move = undefined;
        for (const move of puzzle.legalMoves?.(state, 0) ?? []) {
          this.move = move;
          let next: unknown;
          try {
            next = runMove(puzzle, state, move, CONTEXT);
          } catch (error) {
            if (error instanceof DrewAtRandom) return end('chance');
            if (error instanceof Refused) continue;
            throw error;
          }
          const key = this.keyOf(next);
          spent += 1 + Math.floor(key.length / KEY_LENGTH_PER_MOVE);
          const known = seen.get(key);
          if (known && known.depth <= depth) continue;
          if (known) known.state = undefined;
          const child: Node = { state: next, depth, parent: node, move };
          // No open node can do better, since each has at least one move to go.
          if (puzzle.solved(next) || goals?.has(key)) return end('solved', child);
          seen.set(key, child);
          const toGo = puzzle.failed?.(next) ? Infinity : Math.ceil(puzzle.lowerBound?.(next) || 1);
          if (toGo > KIT_LIMITS.movesPerMatch) child.state = undefined;
          else {
            const through = depth + weight * Math.max(1, toGo);
            (open[through] ??= []).push(child);
            length = Math.min(length, through);
          }
        }
      }
    }
    return end('unsolvable');
  }
}

function lineTo(end: Node | undefined): AnyMove[] {
  const line: AnyMove[] = [];
  for (let node = end ?? null; node?.move; node = node.parent) line.push(node.move);
  return line.reverse();
}
