import type { Game } from '#game/game';
import { movesOf, showEvents } from '#game/stream';
import type { DevMatch, Sight } from '#protocol/dev';
import type { MatchHistory } from '../play/read-match';
import { ownState } from './opening';

const STEPS_SHOWN = 100;

type Sights = Pick<DevMatch, 'seats' | 'spectator' | 'state' | 'steps'>;

/** A match as each seat and a spectator are sent it, and as it is stored. `thrown` has what the game's code threw. */
export function sightsOf(game: Game, { match: { state }, steps }: MatchHistory): { sights: Sights; thrown: unknown[] } {
  const thrown: unknown[] = [];
  const { players } = game.summary(state);
  const sightOf = (playerId: string | null): Sight => {
    const viewer = { playerId, designer: false };
    try {
      const moves = [...movesOf(game, state, playerId)];
      const toMove = (id: string): boolean =>
        game.seating?.awaits?.(state).includes(id) ?? (players.length === 1 || !game.moves || moves.length > 0);
      return {
        view: game.view(state, viewer),
        moves,
        events: showEvents(game, steps.at(-1)?.events ?? [], viewer),
        active: playerId !== null && game.status(state) === 'playing' && toMove(playerId),
      } as Sight;
    } catch (error) {
      thrown.push(error);
      return { view: null, moves: [], events: [], active: false };
    }
  };
  const shown = steps.slice(-STEPS_SHOWN).map(({ seq, actor, events }) => {
    return { seq, seat: players.includes(actor) ? players.indexOf(actor) : null, events };
  });
  const sights = { seats: players.map(sightOf), spectator: sightOf(null), state: ownState(game, state), steps: shown };
  return { sights: sights as Sights, thrown };
}
