import type { GameTypes } from '#game/game';
import type { Look } from '#game/simulation';
import { gameNamed } from '../runtime/games';
import { secureRandom } from '../runtime/secrets';

interface BotTurn extends Look<GameTypes> {
  readonly game: string;
  readonly botId: string;
}

/** A bot is handed its seat's view and its legal moves, and nothing else. */
export function botMove({ game, view, moves, botId }: BotTurn): GameTypes['command'] {
  const command = gameNamed(game).bot?.(view, botId, secureRandom, moves);
  if (!command) throw new Error(`${game} has a bot's move due, and no bot.`);
  return command;
}
