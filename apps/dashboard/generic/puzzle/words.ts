import type { PuzzleShown } from '#game/kit/puzzle/shapes';
import type { StepDescription } from '@/game-ui/contract';
import { plural } from '@/ui/format';
import { describeEvents } from '../steps';

const ENDINGS = { failed: 'Lost the level', quit: 'Gave up', restarted: 'Started again' };

export function describeStep({ events }: { events: readonly PuzzleShown[] }): StepDescription {
  return describeEvents<PuzzleShown>(events, {
    AttemptStarted: ({ par }) => (par === null ? 'Started' : `Started, par ${par}`),
    MoveUndone: () => 'Undid a move',
    LevelSolved: ({ moves, stars }) => `Solved in ${plural(moves, 'move')}: ${plural(stars, 'star')}`,
    AttemptEnded: ({ outcome }) => ENDINGS[outcome],
    nameSeat: () => undefined,
  });
}
