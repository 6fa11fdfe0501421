import type { Game, GameTypes } from './game';
import type { Party, Seat } from './simulation';

class RunOver extends Error {}

export interface PartyPlan<T extends GameTypes> extends Pick<Party<T>, 'random' | 'published' | 'level'> {
  /** The party's clock runs from `from` to `to`, in epoch milliseconds. */
  readonly from: number;
  readonly to: number;
  /** Makes the seats. Each must ask `clock` for the time of every command that it sends. */
  seats(clock: () => number): readonly Seat<T>[];
}

/** Runs one party of simulated players until they stop or their time is up. */
export async function runParty<T extends GameTypes>(game: Game<T>, plan: PartyPlan<T>): Promise<void> {
  let now = plan.from;
  const clock = (): number => {
    if (now > plan.to) throw new RunOver();
    return now;
  };
  try {
    await game.simulation?.play({
      seats: plan.seats(clock),
      random: plan.random,
      published: plan.published,
      level: plan.level,
      now: () => now,
      wait: (ms) => {
        now += Math.max(0, Math.round(ms));
      },
      timeLeft: () => plan.to - now,
    });
  } catch (error) {
    if (!(error instanceof RunOver)) throw error;
  }
}
