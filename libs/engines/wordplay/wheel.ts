import type { Random } from '#game/random';
import { sortLetters, type Level } from './levels/level';

const SHUFFLES = 24;

/** A random order of the wheel. Where it can, it reads as none of the level's words, even going round. */
export function shuffleWheel({ letters, words, bonusWords }: Level, random: Random): string {
  const sorted = Array.from(sortLetters(letters));
  let best = { wheel: '', giveaway: Infinity };
  for (let attempt = 0; attempt < SHUFFLES && best.giveaway > 0; attempt++) {
    const wheel = random.shuffle(sorted).join('');
    const inLine = (word: string): boolean => wheel.includes(word);
    const goingRound = (word: string): boolean => word.length === wheel.length && (wheel + wheel).includes(word);
    const giveaway = words.some(inLine) ? 2 : Number(words.some(goingRound) || bonusWords.some(inLine));
    if (giveaway < best.giveaway) best = { wheel, giveaway };
  }
  return best.wheel;
}
