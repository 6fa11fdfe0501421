import { unwrap } from '../../refusal';
import { scatter, type Party, type Seat, type Simulation } from '../../simulation';
import { DAY, HOUR, MINUTE, SECOND } from '../../time';
import { chooseMove, type Skill } from './bot';
import type { AnyTable } from './definition';
import { sizesOf } from './seating';
import type { TableTypes } from './types';

interface Player {
  readonly seat: Seat<TableTypes>;
  readonly skill: Skill;
  readonly thinkMs: number;
}

/** More than a slow table is likely to take, so that the end of a run seldom cuts a match short. */
const ROOM_FOR_A_MATCH_MS = 2 * HOUR;
const CHANCE_OF_ANOTHER_NOW = 0.5;
const CHANCE_TO_RETURN = 0.65;

function drawPlayer(party: Party<TableTypes>, seat: Seat<TableTypes>): Player {
  const talent = party.random.next();
  const skill = { effort: 20 * 50 ** talent, lapse: 0.5 * (1 - talent) ** 2 };
  return { seat, skill, thinkMs: 3 * SECOND * scatter(party, 0.3) };
}

async function playMatch(game: AnyTable, party: Party<TableTypes>, players: readonly Player[]): Promise<void> {
  const [host, ...guests] = players;
  if (!host) return;
  let seen = unwrap(await host.seat.start({ seats: players.length }));
  for (const { seat } of guests) {
    party.wait(15 * SECOND * scatter(party, 0.5));
    seen = unwrap(await seat.send(seen.id, { type: 'join' }));
  }
  while (seen.view.turn.length > 0) {
    const { seat, skill, thinkMs } = players[party.random.pick(seen.view.turn)] ?? host;
    party.wait(thinkMs * scatter(party, 0.4));
    const { view, moves } = await seat.look(seen.id);
    seen = unwrap(await seat.send(seen.id, chooseMove(game, view, moves, skill, party.random)));
  }
}

/** A party is as many friends as the largest table seats. Some of them meet, again and again. */
export function simulation(game: AnyTable): Simulation<TableTypes> {
  const sizes = sizesOf(game);
  return {
    partySize: Math.max(...sizes),
    demoPlayers: 20 * Math.max(...sizes),
    measure: ({ end }) => ({
      drawnShare: end?.outcome === 'drawn',
      firstSeatWinsShare: end?.outcome === 'won' && end.placings?.[0] === 1,
    }),
    async play(party) {
      const { random } = party;
      const players = party.seats.map((seat) => drawPlayer(party, seat));
      party.wait(random.next() * (party.timeLeft() - ROOM_FOR_A_MATCH_MS));
      do {
        await playMatch(game, party, random.shuffle(players).slice(0, random.pick(sizes)));
        if (random.chance(CHANCE_OF_ANOTHER_NOW)) party.wait(MINUTE * scatter(party, 0.5));
        else if (random.chance(CHANCE_TO_RETURN)) party.wait(2 * DAY * scatter(party, 0.5));
        else return;
      } while (party.timeLeft() > ROOM_FOR_A_MATCH_MS);
    },
  };
}
