import { advance, type View } from './advance';
import type { CollapseEvent, Takeback } from './events';

/** One attempt at one level. */
export interface Attempt {
  /** Holds the secrets: the optimum and the hints still to come. */
  readonly start: CollapseEvent<'AttemptStarted'>;
  readonly view: View;
  /** One for each standing move, oldest first. */
  readonly takebacks: readonly Takeback[];
}

export function begin(start: CollapseEvent): Attempt {
  if (start.type !== 'AttemptStarted') throw new Error(`An attempt cannot begin with ${start.type}.`);
  const { level, world, title, par, twoStarSlack } = start;
  const { width, height, merging, walls, blocks } = start.board;
  const board = { width, height, merging, walls, blocks };
  const progress = { moves: 0, undos: 0, hints: [], hintsLeft: start.hints.length, stars: null, outcome: null };
  return { start, view: { level, world, title, ...board, par, twoStarSlack, ...progress }, takebacks: [] };
}

export function evolve(attempt: Attempt, event: CollapseEvent): Attempt {
  return { start: attempt.start, view: advance(attempt.view, event), takebacks: takebacksAfter(attempt, event) };
}

function takebacksAfter({ view, takebacks }: Attempt, event: CollapseEvent): readonly Takeback[] {
  switch (event.type) {
    case 'BlockSlid':
      return [...takebacks, { restored: view.blocks.filter(({ id }) => id === event.blockId), removedIds: [] }];
    case 'BlocksCancelled':
    case 'BlocksMerged': {
      const mover = takebacks.at(-1)?.restored ?? [];
      const struck = view.blocks.filter(({ id }) => id === event.blockIds[1]);
      const removedIds = event.type === 'BlocksMerged' ? [event.blockId] : [];
      return [...takebacks.slice(0, -1), { restored: [...mover, ...struck], removedIds }];
    }
    case 'MoveUndone':
      return takebacks.slice(0, -1);
    default:
      return takebacks;
  }
}
