import type { ReactNode } from 'react';
import { starsFor } from '#game/stars';
import type { GamePanels } from '@/game-ui/contract';
import { useScope } from '@/reports/scope';
import type { Puzzle } from '../types';
import { LevelPicture } from './board';
import { describeStep } from './words';

function Picture({ id }: { id: string }): ReactNode {
  return (
    <div className="max-w-72">
      <LevelPicture game={useScope().description} id={id} />
    </div>
  );
}

export const panels: GamePanels<Puzzle> = {
  LevelPicture: Picture,
  // Analytics give 0 for a level that has no par.
  stars: (moves, par, { twoStarSlack }) => starsFor(moves, { par, twoStarSlack }),
  describeEvent(event) {
    const { title, bonuses } = describeStep({ events: [event] });
    return [bonuses?.[0] ?? title, event.type === 'AttemptStarted' ? `on level ${String(event.level)}` : ''];
  },
};
