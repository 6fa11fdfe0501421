import type { Checkpoint } from '../editing';
import type { StateGraph } from './state-graph';

/** As in the solver, each this many characters of a key cost as much as a move, which bounds memory too. */
const KEY_LENGTH_PER_MOVE = 100;

/** A state, with what is known of it within a region. */
export interface Position {
  readonly index: number;
  readonly solved: boolean;
  /** The puzzle's lower bound; 0 where it has none. */
  readonly bound: number;
  /** After each move that changes something. Null beyond the region's edge. */
  next: readonly Position[] | null;
  /** The fewest moves from the start, and to a solved state. `Infinity` where the region holds no way. */
  fromStart: number;
  toGoal: number;
}

/** The part of a state graph that was explored. The start is first. */
export type Region = readonly [Position, ...Position[]];

/**
 * Explores outwards from all of a line at once, until `budget` moves have been tried. A graph that is too large is so
 * known best where a player would be. The line's own states are explored whatever that costs.
 */
export function explore<State>(
  graph: StateGraph<State>,
  line: readonly State[],
  budget: number,
  checkpoint: Checkpoint,
): Region {
  const [byKey, positions, states] = [new Map<string, Position>(), [] as Position[], [] as State[]];
  let spent = 0;
  const positionOf = (state: State): Position => {
    const key = graph.key(state);
    spent += 1 + Math.floor(key.length / KEY_LENGTH_PER_MOVE);
    let position = byKey.get(key);
    if (!position) {
      const solved = graph.solved(state);
      const bound = solved ? 0 : graph.lowerBound?.(state) || 0;
      const next = solved || bound === Infinity ? [] : null;
      position = { index: positions.length, solved, bound, next, fromStart: Infinity, toGoal: Infinity };
      byKey.set(key, position);
      positions.push(position);
      states.push(state);
    }
    return position;
  };

  const start = positionOf(graph.start);
  line.forEach(positionOf);
  for (const position of positions) {
    if (spent >= budget && position.index > line.length) break;
    if (position.next) continue;
    checkpoint();
    const next = graph.successors(states[position.index] as State).map(positionOf);
    position.next = next.includes(position) ? next.filter((other) => other !== position) : next;
  }

  const before = positions.map((): Position[] => []);
  for (const position of positions) for (const next of position.next ?? []) before[next.index]?.push(position);
  spread([start], 'fromStart', ({ next }) => next, checkpoint);
  const goals = positions.filter(({ solved }) => solved);
  spread(goals, 'toGoal', ({ index }) => before[index], checkpoint);
  return [start, ...positions.slice(1)];
}

/** Sets a distance, breadth first. */
function spread(
  queue: Position[],
  distance: 'fromStart' | 'toGoal',
  neighbours: (position: Position) => readonly Position[] | null | undefined,
  checkpoint: Checkpoint,
): void {
  for (const position of queue) position[distance] = 0;
  for (const position of queue) {
    checkpoint();
    for (const other of neighbours(position) ?? []) {
      if (other[distance] !== Infinity) continue;
      other[distance] = position[distance] + 1;
      queue.push(other);
    }
  }
}

export function isLive({ toGoal }: Position): boolean {
  return toGoal !== Infinity;
}
