import type { Analysis, PlayedStep } from '#engines/core/analysis';
import type { GameTypes } from '#engines/core/game';
import { gameNamed } from '../play/games';
import type { Task } from '../workers/task';

export const analyseMatch: Task<{ game: string; steps: readonly PlayedStep<GameTypes>[] }, Analysis> = {
  lane: 'compute',
  file: __filename,
  name: 'analyseMatch',
  run: ({ game, steps }) => gameNamed(game).analyse?.(steps) ?? { steps: [], players: [] },
};
