import type { GameTypes } from '#game/game';
import { gameNamed } from '../runtime/games';
import { secureRandom } from '../runtime/secrets';

/** A bot is handed its seat's view and nothing else. */
export function botMove({ game, view, botId }: { game: string; view: object; botId: string }): GameTypes['command'] {
  const command = gameNamed(game).bot?.(view, botId, secureRandom);
  if (!command) throw new Error(`${game} has a bot's move due, and no bot.`);
  return command;
}
