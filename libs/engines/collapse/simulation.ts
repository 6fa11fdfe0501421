import { MAX_STARS } from '#game/attempts';
import { unwrap } from '#game/refusal';
import { scatter, type Party, type Seat, type Simulation } from '#game/simulation';
import { measureStars } from '#game/stars';
import { DAY, SECOND } from '#game/time';
import type { CareerView } from './career';
import { SimulatedAttempt, type Temperament } from './simulated-attempt';
import type { CollapseTypes } from './types';

type CollapseParty = Party<CollapseTypes>;

const PRACTICE_PER_LEVEL = 1.2;
const LEARNING_PER_ATTEMPT = 3;
/** As a share of the run, which leaves the last to arrive some time to play. */
const LATEST_ARRIVAL = 0.9;
const MOST_VISITS = 8;
const CHANCE_OF_RETURN = { content: 0.94, beaten: 0.7 };
/** Of playing a solved level again at once, for an ambitious player short of three stars. */
const CHANCE_OF_POLISHING = 0.3;

function drawTemperament(party: CollapseParty): Temperament {
  const { random } = party;
  const talent = scatter(party, 0.9);
  return {
    sight: 70 * talent,
    pace: 1.6 * scatter(party, 0.35),
    clumsiness: Math.min(0.15, (0.025 * scatter(party, 0.5)) / Math.sqrt(talent)),
    care: talent / (talent + 0.5),
    undoHabit: 0.4 + 0.6 * random.next(),
    hintHabit: random.chance(0.25) ? 0 : 0.7 * random.next(),
    ambition: 0.6 * random.next(),
    patience: 2 + random.below(3),
  };
}

class SimulatedPlayer {
  private readonly temperament: Temperament;
  /** Attempts made, by level. */
  private readonly tries = new Map<string, number>();

  constructor(
    private readonly party: CollapseParty,
    private readonly seat: Seat<CollapseTypes>,
  ) {
    this.temperament = drawTemperament(party);
  }

  /** Comes back day after day, until the levels or the interest run out. */
  async playCareer(): Promise<void> {
    const { party } = this;
    for (let visit = 0; visit < MOST_VISITS; visit++) {
      let content = true;
      for (let appetite = 5 + party.random.below(9); appetite > 0 && content; appetite--) {
        const level = this.choose(await this.seat.career());
        if (!level) return;
        content = await this.playLevel(level);
      }
      if (!party.random.chance(content ? CHANCE_OF_RETURN.content : CHANCE_OF_RETURN.beaten)) return;
      party.wait(Math.min(DAY * scatter(party, 0.3), party.timeLeft() / 3));
    }
  }

  /** Whether they solved it before their patience ran out. */
  async playLevel(level: string): Promise<boolean> {
    const { party, seat, temperament } = this;
    // Someone sent straight to a level plays it with the practice of those who worked their way there.
    const place = party.published.library.levels.findIndex(({ id }) => id === level);
    let solved = false;
    for (let attempts = 0; attempts <= temperament.patience; attempts++) {
      const tries = this.tries.get(level) ?? 0;
      this.tries.set(level, tries + 1);
      const sight = temperament.sight * PRACTICE_PER_LEVEL ** Math.max(0, place) * LEARNING_PER_ATTEMPT ** tries;
      party.wait(3 * SECOND * scatter(party, 0.5));
      const attempt = new SimulatedAttempt(party, seat, temperament, unwrap(await seat.start({ level })), sight);
      const ending = await attempt.play();
      if (ending === 'quit' || ending === 'left') break;
      if (ending === 'retry') continue;
      solved = true;
      if (attempt.view.stars === MAX_STARS || !party.random.chance(CHANCE_OF_POLISHING * temperament.ambition)) break;
    }
    return solved;
  }

  /** The least tried of the open, unsolved levels; at a star gate, a solved one with stars still to earn. */
  private choose({ levels }: CareerView): string | null {
    const unsolved = levels.filter(({ stars }) => stars === 0);
    if (unsolved.length === 0) return null;
    const open = unsolved.filter((level) => level.open);
    const ordinary = open.filter(({ starsRequired }) => starsRequired === null);
    const improvable = levels.filter(({ stars }) => stars > 0 && stars < MAX_STARS);
    const choices = [ordinary, open, improvable].find((list) => list.length > 0) ?? [];
    const triesAt = ({ id }: { id: string }): number => this.tries.get(id) ?? 0;
    return choices.toSorted((one, other) => triesAt(one) - triesAt(other))[0]?.id ?? null;
  }
}

export const simulation: Simulation<CollapseTypes> = {
  partySize: 1,
  demoPlayers: 140,
  measure: ({ view }) => measureStars(view),
  async play(party) {
    party.wait(party.random.next() * LATEST_ARRIVAL * party.timeLeft());
    for (const seat of party.seats) {
      const player = new SimulatedPlayer(party, seat);
      await (party.level === null ? player.playCareer() : player.playLevel(party.level));
    }
  },
};
