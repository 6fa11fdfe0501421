import type { Random } from '#game/random';
import { refuse, type Refusal } from '#game/refusal';
import type { Command } from './commands';
import type { BoardDraft } from './draft';
import type { WordPlayEvent } from './events';
import type { Board } from './evolve';
import { isHidden, sameCell } from './grid';
import { gridCells, type LetterCell } from './levels/level';
import { priceOf, type Hint } from './rules';

function hiddenCells({ level, view }: Board): LetterCell[] {
  return [...gridCells(level.placements).values()].filter((cell) => isHidden(view.grid, cell));
}

/** Cells without a star go first, then starred ones, then the coin word's. */
export function randomCells(board: Board, count: number, random: Random): LetterCell[] {
  const { stars, coinCells } = board.view;
  const turn = (cell: LetterCell): number => {
    if (coinCells.some((other) => sameCell(other, cell))) return 2;
    return stars.some((star) => sameCell(star, cell)) ? 1 : 0;
  };
  return random
    .shuffle(hiddenCells(board))
    .sort((one, other) => turn(one) - turn(other))
    .slice(0, count);
}

export function reveal(draft: BoardDraft, cells: readonly LetterCell[], by: WordPlayEvent<'CellRevealed'>['by']): void {
  for (const cell of cells) draft.add({ type: 'CellRevealed', ...cell, by });
}

export function useHint(draft: BoardDraft, command: Extract<Command, { type: Hint }>): Refusal | null {
  const { board, career, context } = draft;
  const { rules } = board.view;
  const hint = command.type;
  const cells =
    command.type === 'target'
      ? hiddenCells(board).filter((cell) => sameCell(cell, command))
      : randomCells(board, hint === 'rocket' ? rules.rocketCells : 1, context.random);
  if (cells.length === 0) return refuse('nothing-to-reveal', 'There is no hidden cell there. Pick one that is hidden.');

  const price = priceOf(hint, rules);
  const hasToken = career.tokens[hint] > 0;
  if (!hasToken && career.coins < price) {
    return refuse('not-enough-coins', `A ${hint} costs ${price} coins, and you have ${career.coins}.`);
  }
  draft.add({ type: 'HintUsed', hint, paidWith: hasToken ? 'token' : 'coins' });
  if (hasToken) draft.changeTokens(hint, -1, 'spent');
  else draft.changeCoins(-price, hint);
  reveal(draft, cells, hint);
  return null;
}
