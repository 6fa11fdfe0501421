import type { GameTypes } from '#game/game';
import type { PuzzleAnalysis, PuzzleCareer, PuzzleShown, PuzzleStart, PuzzleView } from '#game/kit/puzzle/shapes';
import type { TableControl, TableShown, TableStart, TableView } from '#game/kit/table/shapes';

interface PuzzleTypes extends GameTypes {
  rules: { twoStarSlack: number };
  start: PuzzleStart;
  publicEvent: PuzzleShown;
  view: PuzzleView;
  careerView: PuzzleCareer;
  analysis: PuzzleAnalysis;
}

interface TableTypes extends GameTypes {
  start: TableStart;
  command: TableControl | GameTypes['command'];
  publicEvent: TableShown;
  view: TableView;
}

// A studio's id is known only at run time, so within the dashboard one name, which no game can have, stands for each shape.
declare module '#engines/registry' {
  interface TypesByGame {
    'any-puzzle': PuzzleTypes;
    'any-table': TableTypes;
    'any-game': GameTypes;
  }
}

export type Puzzle = 'any-puzzle';
export type Table = 'any-table';
export type Bare = 'any-game';
