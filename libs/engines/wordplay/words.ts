import { refuse, type Refusal } from '#game/refusal';
import type { BoardDraft } from './draft';
import type { WordPlayEvent } from './events';
import { covers, isHidden } from './grid';
import { randomCells, reveal } from './hints';
import { canSpell, cellsOf, MIN_WORD_LENGTH, type Placement } from './levels/level';
import { settleStars } from './stars';

/** Bounds a board's replay. Later misses are refused, and words that the level holds still count. */
export const MAX_MISSES = 1000;

export function typeWord(draft: BoardDraft, input: string): Refusal | null {
  const { level, view, coinedWord } = draft.board;
  const word = input.trim().toUpperCase();
  if (word.length < MIN_WORD_LENGTH) {
    return refuse('word-too-short', `A word needs at least ${MIN_WORD_LENGTH} letters.`, 'invalid');
  }
  if (!canSpell(word, view.letters)) {
    return refuse('not-spellable', "Use only the wheel's letters, each at most once.", 'invalid');
  }
  if (view.found.includes(word) || view.bonusFound.includes(word)) {
    return refuse('already-found', `You have found ${word} already.`);
  }

  const placement = level.placements.find((candidate) => candidate.word === word);
  if (placement) {
    findWord(draft, placement, 'typed');
    if (word === coinedWord) draft.changeCoins(view.rules.dailyCoinValue, 'dailyCoin');
  } else if (level.bonusWords.includes(word)) {
    findBonusWord(draft, word);
  } else if (view.misses < MAX_MISSES) {
    draft.add({ type: 'WordMissed', word });
  } else {
    return refuse('too-many-misses', `${word} is not in this level, and a board keeps only ${MAX_MISSES} misses.`);
  }
  return null;
}

function findWord(draft: BoardDraft, placement: Placement, how: WordPlayEvent<'WordFound'>['how']): void {
  const { word, row, col, direction, standalone: coinWord } = placement;
  const { rules, replay } = draft.board.view;
  draft.add({ type: 'WordFound', word, row, col, direction, coinWord, how });
  if (how === 'typed' && !replay) {
    draft.changeCoins(coinWord ? rules.coinWordCoins : rules.wordCoins, coinWord ? 'coinWord' : 'word');
  }
  settleStars(draft, placement, how);
}

function findBonusWord(draft: BoardDraft, word: string): void {
  const { rules, replay } = draft.board.view;
  const before = draft.career.bonusWordCounter;
  if (replay) return draft.add({ type: 'BonusWordFound', word, counter: before });
  const earnsCell = before + 1 >= rules.bonusWordsPerReveal;
  draft.add({ type: 'BonusWordFound', word, counter: earnsCell ? 0 : before + 1 });
  draft.changeCoins(rules.bonusWordCoins, 'bonusWord');
  if (earnsCell) reveal(draft, randomCells(draft.board, 1, draft.context.random), 'bonusWords');
}

/** One pass is enough: a word that completes by itself shows no new cell. */
export function completeVisibleWords(draft: BoardDraft): void {
  const { level, view } = draft.board;
  for (const placement of level.placements) {
    if (view.found.includes(placement.word) || cellsOf(placement).some((cell) => isHidden(view.grid, cell))) continue;
    findWord(draft, placement, view.helpedCells.some((cell) => covers(placement, cell)) ? 'helped' : 'crossed');
  }
}
