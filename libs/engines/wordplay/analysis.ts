import type { AnalysedStep, Analysis, PlayerAnalysis } from '#game/analysis';
import { MINUTE } from '#game/time';
import type { WordPlayEvent } from './events';
import type { Cell } from './levels/level';
import type { Hint } from './rules';

/** `value` is the share of the grid's cells that are visible after the step, from 0 to 1. */
export interface WordPlayStep extends AnalysedStep {
  readonly kind: 'start' | 'word' | 'bonusWord' | 'miss' | Hint | 'forfeit' | 'closed';
  /** What was typed. */
  readonly word: string | null;
  /** Time played up to this step, with each break counted as five minutes. */
  readonly elapsedMs: number;
  /** Time since the step before, counted in the same way. */
  readonly thinkMs: number;
  /** A long pause came before this step. */
  readonly stall: boolean;
  readonly starsCollected: number;
  readonly starsLost: number;
}

export interface LostStar extends Cell {
  /** The step that lost it. */
  readonly seq: number;
  /** The words through it, which all completed by themselves with help. */
  readonly words: readonly string[];
  /** The hints that showed cells of those words. */
  readonly hints: readonly { readonly seq: number; readonly hint: Hint }[];
  readonly why: string;
}

/** A word that this player found. Unfound words never appear. */
export interface WordTime {
  readonly word: string;
  readonly seq: number;
  readonly how: WordPlayEvent<'WordFound'>['how'];
  /** Time played since the grid word before it, or since the start. */
  readonly ms: number;
  /** Other players who typed this word on their first attempt at this board; null when there are too few. */
  readonly others: {
    readonly players: number;
    readonly medianMs: number;
    /** The share of them who took longer, from 0 to 1. */
    readonly fasterThan: number;
  } | null;
}

export interface WordPlayPlayer extends PlayerAnalysis {
  readonly typed: number;
  readonly bonusWords: number;
  readonly misses: number;
  readonly hints: number;
  readonly stalls: number;
  readonly playedMs: number;
}

export interface WordPlayAnalysis extends Analysis {
  readonly steps: readonly WordPlayStep[];
  readonly players: readonly WordPlayPlayer[];
  readonly lostStars: readonly LostStar[];
  readonly words: readonly WordTime[];
}

const LONGEST_THOUGHT_MS = 5 * MINUTE;

/** The time between two steps that counts as play. A longer gap is a break, and a night must not swamp a word's time. */
export function playedTime(from: number, to: number): number {
  return Math.min(to - from, LONGEST_THOUGHT_MS);
}
