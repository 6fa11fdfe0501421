import type { Party, Seat, Simulation } from '#game/simulation';
import { DAY, HOUR, SECOND } from '#game/time';
import { chooseHint, Mind } from '../bot';
import type { CareerView } from '../career-view';
import type { CareerCommand, Command, Start } from '../commands';
import type { WordPlayTypes } from '../types';
import type { View } from '../view';
import { drawPersona, type Persona } from './persona';
import { ideasFor } from './vocabulary';

/** How long most players take to lose interest. They arrive early enough to have that long. */
const STAY_MS = 6 * DAY;
/** Of leaving a board, each time that the player is stuck and takes no hint. */
const LEAVE_CHANCE = 0.22;
/** Of never coming back to a level that beat them. */
const GIVE_UP_CHANCE = 0.12;
/** Of being called away from a bonus puzzle that is going well, at each word. */
const WHIM_CHANCE = 0.01;

/** `refused` is for a board that could not be started. */
type Ending = 'solved' | 'left' | 'refused';

class SimulatedPlayer {
  private readonly seat: Seat<WordPlayTypes>;
  private readonly persona: Persona;
  private levelsSolved = 0;
  private bonusWaiting = false;

  constructor(private readonly party: Party<WordPlayTypes>) {
    this.seat = party.seats[0] as Seat<WordPlayTypes>;
    this.persona = drawPersona(party.random);
  }

  async live(): Promise<void> {
    const { party, persona } = this;
    const { random } = party;
    party.wait(random.next() * Math.max(0, party.timeLeft() - STAY_MS));
    if (party.timeLeft() > DAY) this.waitForUsualHour(0);
    if (party.level !== null) return void (await this.playBoard({ level: party.level }));

    while ((await this.visit()) && !random.chance(persona.churnChance)) {
      let days = 1;
      while (!random.chance(persona.nextDayChance)) days += 1;
      this.waitForUsualHour(days);
    }
  }

  /** Waits that many calendar days; with 0, until the next time that the hour comes. */
  private waitForUsualHour(days: number): void {
    const { party } = this;
    const sinceMidnight = party.now() % DAY;
    const wait = days * DAY + this.persona.timeOfDayMs + (party.random.next() - 0.5) * HOUR - sinceMidnight;
    party.wait(wait < 0 ? wait + DAY : wait);
  }

  /** One sitting. Tells whether the player means to come again. */
  private async visit(): Promise<boolean> {
    const { persona } = this;
    const { random } = this.party;
    const career = await this.tell({ type: 'visit' });
    this.bonusWaiting = career?.bonus?.status === 'offered';
    if (career?.gift.available && random.chance(persona.giftChance)) await this.tell({ type: 'claimGift' });
    if (this.levelsSolved > 0 && random.chance(persona.dailyChance)) await this.playBoard({ mode: 'daily' });

    const levels = persona.levelsPerVisit * (0.7 + 0.6 * random.next());
    for (let played = 0; played < levels; played++) {
      await this.considerBonus();
      const ending = await this.playBoard({ mode: 'regular' });
      if (ending !== 'solved') return ending === 'left' && !random.chance(GIVE_UP_CHANCE);
      if (++this.levelsSolved >= persona.appetite) return false;
    }
    await this.considerBonus();
    return true;
  }

  /** One who passes over the gold button does so for the rest of the sitting. */
  private async considerBonus(): Promise<void> {
    const tempted = this.bonusWaiting && this.party.random.chance(this.persona.bonusChance);
    this.bonusWaiting = false;
    if (tempted) await this.playBoard({ mode: 'bonus' });
  }

  private async playBoard(options: Start): Promise<Ending> {
    const { party, persona, seat } = this;
    const { random, published } = party;
    party.wait((2 + 6 * random.next()) * SECOND);
    const started = await seat.start(options);
    const level = started.ok ? published.library.levels.get(started.value.view.level) : undefined;
    if (!started.ok || !level) return 'refused';
    const mind = new Mind(level, ideasFor(level, published.library), persona, random);

    let { view } = started.value;
    while (!view.outcome) {
      const thought = mind.think(view);
      party.wait(thought?.ms ?? persona.patienceMs);
      let command: Command | null = thought ? { type: 'word', word: thought.word } : await this.seekHelp(view);
      if (random.chance(command ? (view.mode === 'bonus' ? WHIM_CHANCE : 0) : LEAVE_CHANCE)) {
        if (view.mode !== 'bonus') return 'left';
        command = { type: 'forfeit' };
      }
      if (!command) continue;
      const seen = await seat.send(started.value.id, command);
      // The level or the rules were replaced during the run, and the player no longer knows them.
      if (!seen.ok) return 'refused';
      view = seen.value.view;
      this.bonusWaiting ||= seen.value.events.some(({ type }) => type === 'BonusOffered');
    }
    return view.outcome === 'solved' ? 'solved' : 'left';
  }

  /** A hint, after the gift and the spin if that is what it takes to afford one. */
  private async seekHelp(view: View): Promise<Command | null> {
    const { random } = this.party;
    if (!random.chance(this.persona.hintChance)) return null;
    let career: CareerView | null = await this.seat.career();
    while (career) {
      const hint = chooseHint(view, career, random);
      if (hint || !(career.gift.available || career.spin.available)) return hint;
      career = await this.tell({ type: career.gift.available ? 'claimGift' : 'spin' });
    }
    return null;
  }

  private async tell(command: CareerCommand): Promise<CareerView | null> {
    this.party.wait(3 * SECOND);
    const answer = await this.seat.sendToCareer(command);
    return answer.ok ? answer.value : null;
  }
}

export const simulation: Simulation<WordPlayTypes> = {
  measure: ({ view }) => ({
    solvedShare: view.outcome === 'solved',
    bonusBoardShare: view.mode === 'bonus',
    hintsPerMatch: view.hintsUsed,
    coinsEarnedPerMatch: view.coinsEarned,
    coinsSpentPerMatch: view.coinsSpent,
  }),
  partySize: 1,
  // Charts leave out the second arm of the demo's experiment, and 100 must still be counted at level 30.
  demoPlayers: 200,
  play: (party) => new SimulatedPlayer(party).live(),
};
