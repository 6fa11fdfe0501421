import { unwrap } from '#game/refusal';
import { scatter, type Party, type Seat, type Seen } from '#game/simulation';
import { SECOND } from '#game/time';
import type { View } from './advance';
import type { Move } from './board';
import { guess, lookAhead, slip } from './bot';
import type { Command } from './commands';
import type { CollapseTypes } from './types';

/** What sets one simulated player apart from another. Chances run from 0 to 1. */
export interface Temperament {
  /** Positions that they think through on a typical look at a board. */
  readonly sight: number;
  /** Seconds for an easy move. */
  readonly pace: number;
  /** The chance of a stray move. */
  readonly clumsiness: number;
  /** The chance of counting colours before a collision. */
  readonly care: number;
  /** The chance of undoing, rather than restarting, when stuck. */
  readonly undoHabit: number;
  readonly hintHabit: number;
  /** The chance of going back on a line that misses par. */
  readonly ambition: number;
  /** Setbacks that they bear in one attempt, and failed attempts in a row. */
  readonly patience: number;
}

/** `left` is an attempt that was walked away from, and stays open. */
export type Ending = 'solved' | 'retry' | 'quit' | 'left';

// A fresh board gets a long look, and a board in mid-play a shorter one.
const MOST_SIGHT = { fresh: 300_000, midPlay: 400 };
const HINT_SIGHT_FACTOR = 5;
const SETBACK_SIGHT_FACTOR = 2.5;
const MOVES_OVER_PAR_BORNE = 4;
const CHANCE_OF_LEAVING_OPEN = 0.15;

/** One simulated player at one board. They see only the view, as a person does. */
export class SimulatedAttempt {
  private plan: Move[] = [];
  private setbacks = 0;

  constructor(
    private readonly party: Party<CollapseTypes>,
    private readonly seat: Seat<CollapseTypes>,
    private readonly temperament: Temperament,
    private seen: Seen<CollapseTypes>,
    private sight: number,
  ) {}

  get view(): View {
    return this.seen.view;
  }

  async play(): Promise<Ending> {
    const { random } = this.party;
    const { clumsiness } = this.temperament;
    while (!this.view.outcome) {
      const intended = this.plan.shift() ?? this.think();
      if (!intended) {
        const ending = await this.recover();
        if (ending) return ending;
        continue;
      }
      const slipped = random.chance(clumsiness) ? slip(this.view, random) : null;
      if (slipped) this.plan = [];
      await this.send({ type: 'push', ...(slipped ?? intended) }, 1);
    }
    return 'solved';
  }

  /** The next move; null when they judge that this line leads nowhere. */
  private think(): Move | null {
    const { party, temperament, view } = this;
    const most = view.moves === 0 ? MOST_SIGHT.fresh : MOST_SIGHT.midPlay;
    const thought = lookAhead(view, Math.ceil(Math.min(most, this.sight * scatter(party, 1))));
    party.wait(temperament.pace * Math.log2(1 + thought.work) * (view.moves === 0 ? 1 : 0.3) * SECOND);
    if (thought.verdict === 'solvable') {
      const missesPar = view.moves > 0 && view.moves + thought.line.length > view.par;
      if (missesPar && this.setbacks === 0 && party.random.chance(temperament.ambition)) return null;
      this.plan = [...thought.line];
      return this.plan.shift() ?? null;
    }
    if (thought.verdict === 'unsolvable' || view.moves >= view.par + MOVES_OVER_PAR_BORNE) return null;
    return guess(view, party.random.chance(temperament.care), party.random);
  }

  /** Deals with a setback; gives the ending if it ends the attempt. */
  private async recover(): Promise<Ending | null> {
    const { random } = this.party;
    const { patience, hintHabit, undoHabit } = this.temperament;
    this.setbacks += 1;
    this.sight *= SETBACK_SIGHT_FACTOR;
    if (this.setbacks > patience || this.view.moves === 0) {
      if (random.chance(CHANCE_OF_LEAVING_OPEN)) return 'left';
      await this.send({ type: 'quit' }, 3);
      return 'quit';
    }
    if (this.view.hintsLeft > 0 && random.chance(hintHabit)) {
      await this.send({ type: 'hint' }, 4);
      this.sight *= HINT_SIGHT_FACTOR;
    }
    if (!random.chance(undoHabit)) return 'retry';
    // One step back the first time; when that did not help, further.
    const steps = Math.min(this.view.moves, this.setbacks === 1 ? 1 + random.below(2) : Infinity);
    for (let step = 0; step < steps; step++) await this.send({ type: 'undo' }, 0.4);
    return null;
  }

  private async send(command: Command, effort: number): Promise<void> {
    this.party.wait(effort * this.temperament.pace * scatter(this.party, 0.4) * SECOND);
    this.seen = unwrap(await this.seat.send(this.seen.id, command));
  }
}
