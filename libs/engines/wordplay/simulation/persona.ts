import type { Random } from '#game/random';
import { HOUR, SECOND } from '#game/time';

/** One simulated player's skill and habits. Names that end in `Chance` are probabilities. */
export interface Persona {
  /** How fast words come to mind; about 1. */
  readonly wit: number;
  /** The share of words known, by rarity. */
  readonly vocabulary: readonly [number, number, number];
  /** How readily they try words that fit no gap in the grid, from 0 to 1. */
  readonly curiosity: number;
  /** How long without an idea until they feel stuck. */
  readonly patienceMs: number;
  readonly hintChance: number;
  readonly giftChance: number;
  readonly dailyChance: number;
  readonly bonusChance: number;
  /** Of coming back on the next day, and not a later one. */
  readonly nextDayChance: number;
  /** Of never coming back, after each visit. */
  readonly churnChance: number;
  /** When they usually play, after midnight UTC. */
  readonly timeOfDayMs: number;
  readonly levelsPerVisit: number;
  /** The levels that they play before the game has lost its novelty. */
  readonly appetite: number;
}

/** The commute, lunch and the evening. */
const USUAL_HOURS = [7, 8, 12, 13, 17, 19, 20, 20, 21, 21];

export function drawPersona(random: Random): Persona {
  const between = (low: number, high: number): number => low + (high - low) * random.next();
  const reading = random.next();
  return {
    wit: 0.55 + 0.5 * reading + between(0, 0.6),
    vocabulary: [0.96 + 0.035 * reading, 0.8 + 0.17 * reading, 0.4 + 0.45 * reading],
    curiosity: between(0.05, 0.3),
    patienceMs: between(35, 110) * SECOND,
    hintChance: between(0.3, 1),
    giftChance: between(0.3, 1),
    dailyChance: between(0, 0.5),
    bonusChance: between(0.2, 0.9),
    nextDayChance: between(0.6, 1),
    churnChance: between(0, 0.08),
    timeOfDayMs: (random.pick(USUAL_HOURS) + random.next()) * HOUR,
    levelsPerVisit: between(6, 16),
    appetite: 30 + Math.floor(-6 * Math.log(1 - random.next())),
  };
}
