import { accept, refuse, type Result } from '#game/refusal';
import type { Level } from './levels/level';
import { readLevels } from './levels/read';

/** The level with one more bonus word, checked as any upload is. Its layout stays. */
export function withBonusWord(level: Level, input: string): Result<Level> {
  const { id, letters, words, bonusWords, group, pack, placements } = level;
  const word = input.trim().toUpperCase();
  if (words.includes(word) || bonusWords.includes(word))
    return refuse('word-exists', `Level ${id} has ${word} already.`);
  const text = JSON.stringify({ id, letters, words, bonusWords: [...bonusWords, word], group, pack, placements });
  const read = readLevels([{ name: 'the new word', text }], []);
  return read.ok ? accept(read.value.levels[0] as Level) : read;
}
