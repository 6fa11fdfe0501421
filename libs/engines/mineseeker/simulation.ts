import type { Random } from '#game/random';
import { unwrap } from '#game/refusal';
import type { Party, Seat, Simulation } from '#game/simulation';
import { DAY, HOUR, MINUTE, SECOND } from '#game/time';
import { chooseMove, type Style } from './bot';
import type { MineSeekerTypes } from './types';
import { deficitOf } from './view';

interface Player {
  readonly seat: Seat<MineSeekerTypes>;
  readonly style: Style;
  readonly thinkMs: number;
  /** Starts to think of resigning when this far behind with no bomb left. */
  readonly despairsAt: number;
}

/** More than the slowest pair can take, so that the end of a run never cuts a match short. */
const ROOM_FOR_A_MATCH_MS = HOUR;
const CHANCE_TO_RESIGN = 0.25;
const CHANCE_OF_ANOTHER_NOW = 0.4;
const CHANCE_TO_RETURN = 0.65;

function drawPlayer(seat: Seat<MineSeekerTypes>, random: Random): Player {
  const skill = random.next();
  const sight = skill > 0.8 ? 'exact' : skill > 0.35 ? 'deduce' : 'glance';
  return {
    seat,
    style: { sight, lapse: 0.25 * (1 - skill) ** 2, bombAtDeficit: 1 + random.below(8) },
    thinkMs: (2 + 5 * random.next()) * SECOND,
    despairsAt: 7 + random.below(14),
  };
}

async function playMatch(party: Party<MineSeekerTypes>, red: Player, blue: Player): Promise<void> {
  const { random } = party;
  const { id } = unwrap(await red.seat.start({ opponent: 'invite' }));
  party.wait((5 + 40 * random.next()) * SECOND);
  let { view } = unwrap(await blue.seat.send(id, { type: 'join' }));
  while (view.turn) {
    const { seat, style, thinkMs, despairsAt } = view.turn === 'red' ? red : blue;
    party.wait(thinkMs * (0.3 + 1.4 * random.next()));
    const hopeless = view.seats[view.turn].bombs === 0 && deficitOf(view, view.turn) >= despairsAt;
    const resigns = hopeless && random.chance(CHANCE_TO_RESIGN);
    ({ view } = unwrap(await seat.send(id, resigns ? { type: 'resign' } : chooseMove(view, style, random))));
  }
}

export const simulation: Simulation<MineSeekerTypes> = {
  partySize: 2,
  demoPlayers: 140,
  measure({ view: { seats, winner, first } }) {
    return {
      bonusPointsPerMatch: seats.red.bonusPoints + seats.blue.bonusPoints,
      bombsPerMatch: 2 - seats.red.bombs - seats.blue.bombs,
      mineGapPerMatch: Math.abs(seats.red.mines - seats.blue.mines),
      starterWinsShare: winner === first,
    };
  },
  async play(party) {
    const { random } = party;
    const players = party.seats.map((seat) => drawPlayer(seat, random));
    party.wait(random.next() * (party.timeLeft() - ROOM_FOR_A_MATCH_MS));
    for (;;) {
      const [red, blue] = random.shuffle(players);
      if (!red || !blue) return;
      await playMatch(party, red, blue);
      if (random.chance(CHANCE_OF_ANOTHER_NOW)) party.wait((0.2 + 2 * random.next()) * MINUTE);
      else if (random.chance(CHANCE_TO_RETURN)) party.wait((0.5 + 4 * random.next()) * DAY);
      else return;
      if (party.timeLeft() < ROOM_FOR_A_MATCH_MS) return;
    }
  },
};
