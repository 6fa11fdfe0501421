import type { Random } from '#game/random';
import { SECOND } from '#game/time';
import type { CareerView } from './career-view';
import type { Command } from './commands';
import { countHidden, HIDDEN, isHidden } from './grid';
import { cellsOf, type Level } from './levels/level';
import { priceOf, type Hint } from './rules';
import type { Persona } from './simulation/persona';
import type { Idea } from './simulation/vocabulary';
import type { View } from './view';

/** How often a second a commonest three-letter word on a four-letter wheel comes to an average mind. */
const BASE_RATE = 0.14;
const EASE_BY_RARITY = [1, 0.55, 0.25];
/** Bonus words run to the most obscure, where grid words stop at everyday ones. */
const OBSCURE_BONUS_EASE = 0.03;
const EASE_PER_EXTRA_LETTER = 0.62;
/** A word that the player does not know can still be guessed. */
const UNKNOWN_EASE = 0.03;
const SWIPE_MS_PER_LETTER = 450;

/** A simulated player's mind on one board. Every word races to be thought of, each at its own rate. */
export class Mind {
  private readonly rates = new Map<Idea, number>();

  constructor(
    private readonly level: Level,
    ideas: readonly Idea[],
    private readonly persona: Persona,
    private readonly random: Random,
  ) {
    const base = (BASE_RATE * persona.wit * 4) / level.letters.length;
    for (const idea of ideas) {
      const { word, kind, rarity } = idea;
      const known = random.chance(persona.vocabulary[rarity]) ? 1 : UNKNOWN_EASE;
      const wanted = kind === 'grid' ? 1 : persona.curiosity * (kind === 'miss' ? 2 : 1);
      const ease = kind === 'bonus' && rarity === 2 ? OBSCURE_BONUS_EASE : (EASE_BY_RARITY[rarity] as number);
      this.rates.set(idea, base * known * wanted * ease * EASE_PER_EXTRA_LETTER ** (word.length - 3));
    }
  }

  /** The next word to try and how long it takes; null when none comes before the player's patience ends. */
  think(view: View): { word: string; ms: number } | null {
    let first: { idea: Idea; ms: number } | null = null;
    for (const [idea, rate] of this.rates) {
      if ((idea.kind === 'grid' ? view.found : view.bonusFound).includes(idea.word)) continue;
      const prompted = idea.kind === 'grid' ? rate * this.prompt(view, idea.word) : rate;
      const ms = (-Math.log(1 - this.random.next()) / prompted) * SECOND;
      if (ms < (first?.ms ?? this.persona.patienceMs)) first = { idea, ms };
    }
    if (!first) return null;
    this.rates.delete(first.idea);
    return { word: first.idea.word, ms: first.ms + first.idea.word.length * SWIPE_MS_PER_LETTER };
  }

  /** Letters that show make a word come sooner. */
  private prompt({ grid }: View, word: string): number {
    const placement = this.level.placements.find((candidate) => candidate.word === word);
    const shown = placement ? cellsOf(placement).filter((cell) => !isHidden(grid, cell)).length : 0;
    return 1 + 16 * (shown / word.length) ** 2;
  }
}

const CELLS_WORTH_A_ROCKET = 5;

/** A token if there is one, else a hint that the wallet allows; null when there is neither. */
export function chooseHint(view: View, wallet: Pick<CareerView, 'coins' | 'tokens'>, random: Random): Command | null {
  const useful: Hint[] = ['hint', 'target'];
  if (countHidden(view.grid) >= CELLS_WORTH_A_ROCKET || wallet.tokens.rocket > 0) useful.push('rocket');
  const free = useful.filter((hint) => wallet.tokens[hint] > 0);
  const affordable = useful.filter((hint) => priceOf(hint, view.rules) <= wallet.coins);
  const thrifty = free[0] ?? affordable[0];
  if (!thrifty) return null;
  const type = free.length > 0 || random.chance(0.5) ? thrifty : random.pick(affordable);
  if (type !== 'target') return { type };
  const row = view.grid.findIndex((line) => line.includes(HIDDEN));
  return { type, row, col: (view.grid[row] as string).indexOf(HIDDEN) };
}
