import type { Actor, Game, GameTypes, Published } from '../game';
import { playerAt } from '../in-memory';
import { runParty } from '../party';
import { seededRandom } from '../random';
import type { Seat } from '../simulation';
import { DAY } from '../time';
import { type Findings } from './faults';
import { counted } from '../issue-words';
import { InspectedGame } from './inspect';
import type { Effort } from './random-play';

/** A party thinks about its moves, and plays many matches. */
const GAMES_PER_PARTY = 200;
const RUN = { from: Date.UTC(2025, 0, 1), to: Date.UTC(2025, 0, 1) + 3 * DAY };

/** Simulated players solve levels and win, which play at random seldom does. Every other party is sent to one level. */
export async function playSimulated(
  game: Game,
  published: Published<GameTypes>,
  { games, seed: firstSeed }: Effort,
  findings: Findings,
): Promise<void> {
  const { listener } = findings;
  const levels = game.levels?.order(published.library) ?? [];
  const [parties, size] = [Math.ceil(games / GAMES_PER_PARTY), game.simulation?.partySize ?? 1];
  let matches = 0;
  for (let party = 0; party < parties; party++) {
    const seed = firstSeed + party;
    const random = seededRandom(~seed);
    const level = party % 2 === 1 && levels.length > 0 ? random.pick(levels) : null;
    const server = new InspectedGame(game, published, seed);
    let trail = { setting: `simulated players, seed ${seed}`, moves: [] as string[] };
    listener.begins(trail.setting, true);

    const seatOf = (actor: Actor, clock: () => number): Seat<GameTypes> => {
      const seat = server.seat({ ...actor, skipsLocks: level !== null }, clock);
      return {
        ...seat,
        start(options) {
          matches++;
          trail = {
            setting: `simulated players, seed ${seed}, in a match begun with ${JSON.stringify(options)}`,
            moves: [],
          };
          listener.begins(trail.setting, true);
          return seat.start(options);
        },
        send(matchId, command) {
          const move = (size > 1 ? `${actor.id}: ` : '') + JSON.stringify(command);
          trail.moves.push(move);
          listener.sends(move);
          return seat.send(matchId, command);
        },
      };
    };
    const seats = (clock: () => number): Seat<GameTypes>[] =>
      Array.from({ length: size }, (_, seat) => seatOf({ ...playerAt(seat), id: `player${seat + 1}` }, clock));
    await runParty(game, { ...RUN, published, random, level, seats }).catch((error: unknown) => {
      findings.addUnlessKnown({ ...findings.describe(error), ...trail });
    });
  }
  listener.tried(`Simulated ${counted(parties * size, 'player')}, who began ${counted(matches, 'match', 'matches')}.`);
}
