import { chooseMove, type Style } from '#engines/mineseeker/bot';
import { mineseeker } from '#engines/mineseeker/game';
import { DEFAULT_RULES } from '#engines/mineseeker/rules';
import { SYSTEM, type Actor } from '#game/game';
import { InMemoryGame } from '#game/in-memory';
import { locateMatch } from '#game/match-id';
import { seededRandom } from '#game/random';
import { unwrap } from '#game/refusal';

export const actor = (id: string, kind: Actor['kind'] = 'human'): Actor => ({ ...SYSTEM, id, kind });
export const PLAYERS = { red: actor('red'), blue: actor('blue') };

/** A Mine-Seeker match in memory, created by red and not yet joined. */
export function createMatch({ seed = 1, rules = {}, options = {}, creator = PLAYERS.red } = {}) {
  const random = seededRandom(seed);
  const published = { rules: { ...DEFAULT_RULES, ...rules }, rulesVersion: 1, library: null };
  const table = new InMemoryGame(mineseeker, published, random);
  const { id } = unwrap(table.start(creator, options));
  const state = (matchId = id) => table.state(locateMatch(matchId).stream).open[matchId].state;
  const send = (command, by = PLAYERS[state().view.turn]) => table.send(by, id, command);
  return {
    id,
    table,
    random,
    state,
    view: () => state().view,
    /** By default, as the player whose turn it is. */
    send,
    playOn(red: Style, blue = red, stop = () => false) {
      for (let { view } = state(); view.turn && !stop(); view = state().view) {
        unwrap(send(chooseMove(view, view.turn === 'red' ? red : blue, random)));
      }
    },
  };
}

export function startMatch(setup: Parameters<typeof createMatch>[0] = {}) {
  const match = createMatch(setup);
  unwrap(match.send({ type: 'join' }, PLAYERS.blue));
  return match;
}

/** Clicks at random half the time, so that it meets positions that good play avoids. */
export const ERRATIC: Style = { sight: 'deduce', lapse: 0.5, bombAtDeficit: 2 };
