import { chooseMove, STYLES } from '#engines/mineseeker/bot';
import { seededRandom } from '#game/random';
import type { TestPlayer } from './api';

/** An invite match between two players that has just begun. */
export async function beginMatch(red: TestPlayer, blue: TestPlayer, options = {}) {
  const { id } = await red.start('mineseeker', options);
  const match = { id, game: 'mineseeker' as const };
  let { view } = await blue.send(match, { type: 'join' });
  const seats = { red, blue };
  const random = seededRandom(1);

  async function send(command, player = seats[view.turn!]) {
    const answer = await player.send(match, command);
    view = answer.view;
    return answer;
  }

  return {
    ...match,
    seats,
    view: () => view,
    /** By default, as the player whose turn it is. */
    send,
    /** Plays both sides well until the match ends or `stop` holds. */
    async playOn(stop = () => false) {
      while (view.turn && !stop()) await send(chooseMove(view, STYLES.hard, random));
    },
  };
}
