import type { Random } from '#game/random';
import { ALL_CELLS, COVERED, markAt, MINES_TO_WIN, opponentOf, squareOf, type Side } from './board';
import { strengthOf, type Strength } from './bot-roster';
import { deduce, estimateOdds, readClues, type Odds } from './clues';
import type { Move } from './commands';
import { exactOdds } from './probabilities';
import { deficitOf, mayBomb, minesLeft, type View } from './view';
import { bestBombSquare, bestCells, certainMines, clickWorths } from './worth';

export interface Style {
  /** Reads one clue at a time, follows single clues to their conclusions, or counts every layout. */
  readonly sight: 'glance' | 'deduce' | 'exact';
  /** The chance that a move is a click on any covered cell. */
  readonly lapse: number;
  /** Keeps the bomb until this far behind, or until the opponent is about to win. */
  readonly bombAtDeficit: number;
}

export const STYLES: Readonly<Record<Strength, Style>> = {
  easy: { sight: 'glance', lapse: 0.35, bombAtDeficit: 2 },
  medium: { sight: 'deduce', lapse: 0.08, bombAtDeficit: 4 },
  hard: { sight: 'exact', lapse: 0, bombAtDeficit: 6 },
};

/** Bounds one move's thought. Past it, the bot estimates. */
const LINKS_PER_MOVE = 10_000;
const LAST_CHANCE_MINES = 6;

export function bot(view: View, botId: string, random: Random): Move {
  return chooseMove(view, STYLES[strengthOf(botId) ?? 'medium'], random);
}

/** A move for the player whose turn it is. */
export function chooseMove(view: View, style: Style, random: Random): Move {
  const { board, turn } = view;
  const click = (cells: readonly number[]): Move => ({ type: 'reveal', ...squareOf(random.pick(cells)) });
  if (random.chance(style.lapse)) return click(ALL_CELLS.filter((cell) => markAt(board, cell) === COVERED));

  const odds = readOdds(view, style);
  const certain = certainMines(odds);
  if (certain.length > 0) return click(certain);
  if (turn && wantsBomb(view, turn, style)) {
    const { row, col, expectedMines } = bestBombSquare(odds);
    if (expectedMines > 0) return { type: 'bomb', row, col };
  }
  return click(bestCells(style.sight === 'exact' ? clickWorths(board, odds) : odds));
}

function readOdds(view: View, { sight }: Style): Odds {
  const clues = readClues(view.board, minesLeft(view));
  if (sight === 'glance') return estimateOdds(clues);
  const deduced = deduce(clues);
  const worthCounting = sight === 'exact' && !deduced.cells.includes(1);
  return (worthCounting ? exactOdds(deduced, { links: LINKS_PER_MOVE }) : null) ?? estimateOdds(deduced);
}

function wantsBomb(view: View, side: Side, { bombAtDeficit }: Style): boolean {
  const lastChance = MINES_TO_WIN - view.seats[opponentOf(side)].mines <= LAST_CHANCE_MINES;
  return mayBomb(view, side) && (lastChance || deficitOf(view, side) >= bombAtDeficit);
}
