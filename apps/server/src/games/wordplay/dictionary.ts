import type { Lexicon } from '#engines/wordplay/levels/generator/lexicon';
import type { DictionaryWord } from '#protocol/games/wordplay';

let lexicon: Lexicon | undefined;

/** The longest first, and then the commonest. The word lists are loaded only by a thread that is asked. */
export async function wordsSpelledBy(letters: string): Promise<DictionaryWord[]> {
  lexicon ??= (await import('#engines/wordplay/levels/generator/lexicon')).loadLexicon();
  return lexicon
    .spelledBy(letters)
    .toSorted(
      (one, other) =>
        other.word.length - one.word.length || one.tier - other.tier || one.word.localeCompare(other.word),
    );
}
