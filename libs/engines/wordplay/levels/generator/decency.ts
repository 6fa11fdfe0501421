import { cuss } from 'cuss';
import { englishDataset, englishRecommendedTransformers, RegExpMatcher } from 'obscenity';
import { OFFENSIVE, UNPLEASANT } from './excluded-words';

/** `delicate` words are fine for a player to think of, but not for the game to ask for. */
export type Decency = 'clean' | 'delicate' | 'offensive';

const matcher = new RegExpMatcher({ ...englishDataset.build(), ...englishRecommendedTransformers });
// cuss rates a word 0 when it is seldom meant as an insult (FIRE, KID), and 1 or 2 when it may well be.
const ratings = new Map(Object.entries(cuss));

export function decencyOf(word: string): Decency {
  const forms = withStems(word.toLowerCase());
  const offends = (form: string): boolean => (ratings.get(form) ?? 0) > 0 || OFFENSIVE.has(form);
  if (forms.some(offends) || matcher.hasMatch(word)) return 'offensive';
  return forms.some((form) => ratings.has(form) || UNPLEASANT.has(form)) ? 'delicate' : 'clean';
}

/** The word and all that it could be an inflection of. Guessing too many stems only costs a few harmless words. */
export function withStems(word: string): string[] {
  const forms = [word];
  if (word.endsWith('s')) forms.push(...withStems(word.slice(0, -1)));
  const [, stem] = /^(.{2,})(?:es|ed|er|est|ing)$/.exec(word) ?? [];
  if (stem) forms.push(stem, `${stem}e`, stem.replace(/(.)\1$/, '$1'), stem.replace(/i$/, 'y'));
  return forms;
}
