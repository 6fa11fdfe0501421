import type { GameTypes } from '../../game';
import type { AnyMove } from '../shapes';
import type { Attempt, PuzzleEvent } from './attempt';
import type { Level, Library, PuzzleRules } from './level';
import type { PuzzleAnalysis, PuzzleCareer, PuzzleControl, PuzzleShown, PuzzleStart, PuzzleView } from './shapes';

/** A player's best result on each level that they have solved. */
export interface Best {
  readonly level: string;
  /** Never taken back, even when the level gets new content. */
  readonly stars: number;
  /** The fewest moves on the content that was solved last. */
  readonly moves: number;
  readonly fingerprint: string;
}

export interface PuzzleTypes<
  State = unknown,
  Move extends AnyMove = AnyMove,
  Drawn = unknown,
  Scoring = unknown,
  Fields = unknown,
> extends GameTypes {
  rules: PuzzleRules & Scoring;
  start: PuzzleStart;
  command: Move | PuzzleControl;
  event: PuzzleEvent;
  publicEvent: PuzzleShown<Move>;
  match: Attempt;
  view: PuzzleView<Drawn>;
  career: readonly Best[];
  careerCommand: never;
  careerView: PuzzleCareer;
  level: Level;
  library: Library;
  analysis: PuzzleAnalysis<Move>;

  // The author's own types, for boards and tests.
  state: State;
  move: Move;
  drawn: Drawn;
  levelFields: Fields;
}
