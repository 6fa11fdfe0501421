import type { Draft } from '#game/editing';
import type { DictionaryWord } from '#protocol/games/wordplay';

export interface WordDraft {
  readonly letters: string;
  readonly words: readonly string[];
  readonly bonusWords: readonly string[];
  readonly coinWord: string | null;
  readonly group: string;
  readonly pack: string;
}

export const asWordDraft = (draft: Draft): WordDraft => draft as unknown as WordDraft;

export type Use = 'out' | 'bonus' | 'grid';

export function placeOf({ words, bonusWords }: WordDraft, word: string): Use {
  if (words.includes(word)) return 'grid';
  return bonusWords.includes(word) ? 'bonus' : 'out';
}

/** The changes that put these words to a use. Other grid words need another layout. */
export function withUse(draft: WordDraft, chosen: readonly string[], use: Use): Draft {
  const listed = (list: readonly string[], wanted: boolean): string[] =>
    wanted ? [...new Set([...list, ...chosen])] : list.filter((word) => !chosen.includes(word));
  const [words, bonusWords] = [listed(draft.words, use === 'grid'), listed(draft.bonusWords, use === 'bonus')];
  if (words.length === draft.words.length) return { bonusWords };
  return { words, bonusWords, coinWord: words.find((word) => word === draft.coinWord) ?? null, placements: null };
}

/** By SCOWL's sizes. */
export function commonness({ tier }: DictionaryWord): string {
  if (tier <= 10) return 'Very common';
  if (tier <= 20) return 'Common';
  return tier <= 40 ? 'Less common' : 'Rare';
}

export function warningOf({ decency, unfamiliar }: DictionaryWord, use: Use): string | null {
  if (decency === 'offensive') return 'Offensive';
  if (use !== 'grid') return null;
  if (decency === 'delicate') return 'Delicate: better as a bonus word';
  return unfamiliar ? 'Few know it: better as a bonus word' : null;
}

export const onlyLetters = (text: string): string => text.toUpperCase().replace(/[^A-Z]/g, '');
