import { predict } from '#game/difficulty/predict';
import type { Checkpoint, Forecast } from '#game/levels';
import { boardKey, type Board } from './board';
import { estimate } from './estimate';
import type { Level } from './level';
import { boardAfter, legalPushes } from './push';

export function predictLevel({ board, optimum }: Level, checkpoint: Checkpoint): Forecast {
  const graph = {
    start: board,
    key: boardKey,
    successors: (from: Board) => legalPushes(from).map(({ events }) => boardAfter(from, events)),
    solved: ({ blocks }: Board) => blocks.length === 0,
    lowerBound: estimate,
  };
  return predict(graph, optimum, checkpoint);
}
