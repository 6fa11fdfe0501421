import type { Checkpoint } from '../editing';
import { seededRandom } from '../random';
import { bottlenecks, LONGEST_WALK, traps, walkLength, wastedSearch } from './measures';
import { explore, isLive, type Region } from './region';
import type { StateGraph } from './state-graph';

/** Moves tried. A longer line has more around it. */
const BUDGET = { perMove: 500, least: 12_000, most: 300_000 };

/** Of each measure's logarithm. See "Predicted difficulty" in docs/tune/methods.md. */
const WEIGHTS = { bottlenecks: 1, traps: 1, wastedSearch: 1, walkLength: 0.5, length: 0.5 };

type Measures = Record<keyof typeof WEIGHTS, number>;

function measure<State>(graph: StateGraph<State>, line: readonly State[], checkpoint: Checkpoint): Measures {
  const budget = Math.min(BUDGET.most, Math.max(BUDGET.least, BUDGET.perMove * line.length));
  const region = explore(graph, line, budget, checkpoint);
  if (region[0].solved) return { bottlenecks: 0, traps: 0, walkLength: 0, wastedSearch: 0, length: 0 };
  if (!isLive(region[0])) return atWorst(region);
  const random = seededRandom(0);
  return {
    bottlenecks: bottlenecks(region),
    traps: traps(region),
    walkLength: walkLength(region, random, checkpoint),
    wastedSearch: wastedSearch(region, random, checkpoint),
    length: region[0].toGoal,
  };
}

/** With no solution in sight, each move that one must at least take is held to be a bottleneck and a trap. */
function atWorst(region: Region): Measures {
  const [{ bound }] = region;
  const searched = region.reduce(
    (deepest, { fromStart }) => (fromStart < Infinity ? Math.max(deepest, fromStart) : deepest),
    0,
  );
  const moves = Math.min(LONGEST_WALK, Math.max(bound, searched));
  return { bottlenecks: moves, traps: moves, walkLength: LONGEST_WALK, wastedSearch: region.length, length: moves };
}

/** Higher is harder. `line` has the state after each move of a solution, and is empty if none is known. */
export function scoreGraph<State>(graph: StateGraph<State>, line: readonly State[], checkpoint: Checkpoint): number {
  const measures = measure(graph, line, checkpoint);
  const names = Object.keys(WEIGHTS) as (keyof Measures)[];
  return names.reduce((score, name) => score + WEIGHTS[name] * Math.log1p(measures[name]), 0);
}
