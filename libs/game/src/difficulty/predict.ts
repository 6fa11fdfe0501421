import type { Checkpoint, Forecast } from '../levels';
import type { StateGraph } from './state-graph';

const BUDGET = 10_000;

/** The logarithm of the moves that a search tries, and of the optimum where that is known. */
export function predict<State>(graph: StateGraph<State>, optimum: number | null, checkpoint: Checkpoint): Forecast {
  const seen = new Map([[graph.key(graph.start), graph.start]]);
  let tried = 0;
  for (const state of seen.values()) {
    if (tried >= BUDGET || graph.solved(state)) break;
    checkpoint();
    for (const next of graph.successors(state)) {
      tried++;
      const key = graph.key(next);
      if (!seen.has(key)) seen.set(key, next);
    }
  }
  return { score: Math.log1p(tried) + Math.log1p(optimum ?? tried), baseline: optimum };
}
