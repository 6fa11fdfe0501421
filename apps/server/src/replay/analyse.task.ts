import type { PlayedStep } from '#engines/core/analysis';
import type { GameTypes } from '#engines/core/game';
import { gameNamed } from '../play/games';
import type { Task } from '../workers/task';

/** Gives JSON text: an analysis is large, and the thread that plays should neither rebuild nor encode it. */
export const analyseMatch: Task<{ game: string; steps: readonly PlayedStep<GameTypes>[] }, string> = {
  lane: 'compute',
  file: __filename,
  name: 'analyseMatch',
  run: ({ game, steps }) => JSON.stringify(gameNamed(game).analyse?.(steps) ?? { steps: [], players: [] }),
};
