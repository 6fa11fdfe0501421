import type { GameTypes } from '#game/game';
import { gameNamed } from '../runtime/games';
import { secureRandom } from '../runtime/secrets';
import type { Task } from '../workers/task';

/** A bot is handed its seat's view and nothing else. */
export const botMove: Task<{ game: string; view: object; botId: string }, GameTypes['command']> = {
  lane: 'bots',
  file: __filename,
  name: 'botMove',
  run({ game, view, botId }) {
    const command = gameNamed(game).bot?.(view, botId, secureRandom);
    if (!command) throw new Error(`${game} has a bot's move due, and no bot.`);
    return command;
  },
};
