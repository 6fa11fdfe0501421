import { z } from 'zod';
import type { MatchSummary } from '#game/game';
import { OUTCOMES, type View } from './advance';
import { COLORS } from './board';
import type { CollapseEvent, PublicEvent } from './events';
import type { Attempt } from './evolve';

const cell = z.object({ x: z.int(), y: z.int() });

export const viewSchema: z.ZodType<View> = z.object({
  level: z.string(),
  world: z.int(),
  title: z.string(),
  width: z.int(),
  height: z.int(),
  merging: z.boolean(),
  walls: z.array(cell),
  blocks: z.array(cell.extend({ id: z.int(), color: z.enum(COLORS) })),
  par: z.int(),
  twoStarSlack: z.int(),
  moves: z.int().describe('Net of undo.'),
  undos: z.int(),
  hints: z.array(z.string()).describe('The hints revealed so far.'),
  hintsLeft: z.int(),
  stars: z.literal([1, 2, 3]).nullable().describe('Null until solved.'),
  outcome: z.enum(OUTCOMES).nullable(),
});

export function show(event: CollapseEvent): PublicEvent {
  switch (event.type) {
    case 'AttemptStarted':
      return { type: event.type, level: event.level, par: event.par };
    case 'BlockSlid':
    case 'BlocksCancelled':
    case 'BlocksMerged':
    case 'MoveUndone':
    case 'HintRevealed':
    case 'LevelSolved':
    case 'AttemptAbandoned':
      return event;
  }
}

export function summary({ start, view }: Attempt): MatchSummary {
  return {
    players: [start.playerId],
    population: start.population,
    rulesVersion: start.rulesVersion,
    level: start.level,
    mode: start.offline ? 'offline' : 'regular',
    outcome: view.outcome,
    winnerId: view.outcome === 'solved' ? start.playerId : null,
    scores: [view.stars ?? 0],
  };
}
