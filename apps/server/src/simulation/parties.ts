import type { Actor, Game, GameTypes, Published } from '#game/game';
import { runParty } from '#game/party';
import { seededRandom } from '#game/random';
import type { Seat } from '#game/simulation';
import { SIMULATED_PREFIX } from '../players/built-in';

/** One run of simulated players. Plain data, so that it can be sent to a thread. */
export interface Run {
  /** Part of each player's id, and so different for every run on a store. */
  readonly id: string;
  readonly game: string;
  readonly players: number;
  readonly level: string | null;
  readonly seed: number;
  readonly from: number;
  readonly to: number;
}

/** Seats a player whose commands are dated by `clock`. `seed` is for the draws that the game makes for them. */
export type Seating = (actor: Actor, clock: () => number, seed: number) => Seat<GameTypes>;

interface Stage {
  /** What the party with this first player is offered. */
  published(playerId: string): Published<GameTypes>;
  /** How many parties play at the same time. */
  readonly atOnce: number;
  /** Called once for each party. */
  seating(): Seating;
  onPartyDone(): void;
}

export function partiesIn(game: Game, players: number): number {
  return Math.ceil(players / (game.simulation?.partySize ?? 1));
}

/** A party's play depends on the seed and its own number alone, however the parties interleave. */
export async function playParties(game: Game, run: Run, stage: Stage): Promise<void> {
  const { level, from, to } = run;
  const seeds = seededRandom(run.seed);
  const partySize = game.simulation?.partySize ?? 1;
  const parties = partiesIn(game, run.players);
  let next = 0;

  const playInTurn = async (): Promise<void> => {
    while (next < parties) {
      const firstPlayer = next++ * partySize;
      const random = seededRandom(seeds.below(2 ** 31));
      const seat = stage.seating();
      const idAt = (place: number): string => `${SIMULATED_PREFIX}${run.id}_${firstPlayer + place}`;
      const seats = (clock: () => number): Seat<GameTypes>[] =>
        Array.from({ length: partySize }, (_, place) =>
          seat(
            { id: idAt(place), kind: 'simulated', timeZone: 'UTC', skipsLocks: level !== null },
            clock,
            random.below(2 ** 31),
          ),
        );
      await runParty(game, { published: stage.published(idAt(0)), random, level, from, to, seats });
      stage.onPartyDone();
    }
  };
  await Promise.all(Array.from({ length: Math.min(stage.atOnce, parties) }, playInTurn));
}
