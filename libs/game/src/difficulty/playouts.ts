import type { Checkpoint } from '../editing';
import { seededRandom, type Random } from '../random';

/** Each bounds a part of the game's code that may be slow: its moves, its bot and its setup. */
const BUDGET = { listed: 60_000, played: 10_000, dealt: 500 };
/** A simulated player starts again after this many moves. */
const PATIENCE = 200;

/** A level that has no state graph to see, since it hides something or its moves draw at random. */
export interface Playable<State, Move> {
  deal(random: Random): State;
  /** None for a lost position. */
  moves(state: State): readonly Move[];
  /** A simulated player's move, and the state after it. */
  play(state: State, moves: readonly Move[], random: Random): State;
  solved(state: State): boolean;
}

/** The logarithm of the moves that simulated players have to weigh for each solve. */
export function scorePlayouts<State, Move>(level: Playable<State, Move>, checkpoint: Checkpoint): number {
  const random = seededRandom(0);
  let [listed, played, solves, widest] = [0, 0, 0, 1];
  for (let dealt = 0; dealt < BUDGET.dealt && played < BUDGET.played && listed < BUDGET.listed; dealt++) {
    checkpoint();
    let state = level.deal(random);
    for (let made = 0; made < PATIENCE && !level.solved(state); made++, played++) {
      checkpoint();
      const moves = level.moves(state);
      if (moves.length === 0) break;
      listed += moves.length;
      widest = Math.max(widest, moves.length);
      state = level.play(state, moves, random);
    }
    if (level.solved(state)) solves++;
  }
  // Of two levels that nobody solved, the one with more to choose from is held to be harder.
  return Math.log1p(solves > 0 ? listed / solves : listed * widest);
}
