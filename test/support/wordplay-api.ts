import type { Start } from '#engines/wordplay/commands';
import { getLevel, type KibitzClient } from '#protocol/index';

export async function answersOf(designer: KibitzClient, level: number) {
  const found = await designer.call(getLevel, { params: { game: 'wordplay', id: String(level) } });
  return found as { letters: string; words: string[]; bonusWords: string[]; placements: object[] };
}

/** Starts or resumes a board and types its words. `beforeWord` may move a clock. */
export async function solveBoard(
  designer: KibitzClient,
  player: KibitzClient,
  options: Start = {},
  beforeWord?: (word: string) => void,
) {
  const match = await player.start('wordplay', options);
  let { view } = match;
  for (const word of (await answersOf(designer, view.level)).words) {
    if (view.found.includes(word)) continue;
    beforeWord?.(word);
    ({ view } = await player.send(match, { type: 'word', word }));
  }
  return { ...match, view };
}
