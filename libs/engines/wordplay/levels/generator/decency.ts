import { cuss } from 'cuss';
import { englishDataset, englishRecommendedTransformers, RegExpMatcher } from 'obscenity';
import { OFFENSIVE, UNPLEASANT } from './excluded-words';
import { withStems } from './stems';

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
