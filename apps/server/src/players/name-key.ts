import unhomoglyph from 'unhomoglyph';
import { caseFold } from 'unicode-case-folding';

const UNSEEN = /[\p{Default_Ignorable_Code_Point}\p{Cf}]/gu;
/** The last three are symbols that are drawn as nothing. */
const BLANKS = /[\s\u2800\uFFFC\u{1D159}]+/gu;
/** The confusables data would merge letters that readers tell apart, and with them Marnie and Mamie, or Garik and Zarik. */
const TOLD_APART = /[a-z\dσьզռ]|(?=\p{L})[\p{Script=Hebrew}\p{Script=Arabic}]/u;
const PLAIN = /^(?:[a-z\d]|[!-/:-@[-`{-~]+)$/i;
/** What folding would disguise: an acute typed as an apostrophe, and the Greek capitals whose small letters look different. */
const BEFORE_FOLDING = /\p{Sk}|[ΝΥ](?=\p{Script=Latin})/gu;

/** The plain letter or punctuation that a character passes for in either of its cases, or else itself. */
function plainly(character: string): string {
  if (TOLD_APART.test(character)) return character;
  const looks = [character, character.toUpperCase()].map((form) => unhomoglyph(form));
  return looks.find((look) => PLAIN.test(look))?.toLowerCase() ?? character;
}

/**
 * Two names are the same name when their keys are equal. Keys ignore case, width, spacing, unseen characters and
 * look-alikes of Latin letters and punctuation, and keep accents. They are stored: a change needs a migration that clears them.
 */
export function nameKey(name: string): string {
  const folded = caseFold(name.replace(BEFORE_FOLDING, plainly).normalize('NFKD')).normalize('NFKD');
  return folded.replace(UNSEEN, '').replace(BLANKS, ' ').trim().replace(/./gu, plainly).normalize('NFC');
}

/** Looser than the key, for names that nobody may come near: `Hard b0t`, `HardBot` and `Anonyrnous` count too. */
export function outline(name: string): string {
  const letters = unhomoglyph(nameKey(name).normalize('NFD').toUpperCase()).toLowerCase();
  return unhomoglyph(letters)
    .replace(/[^\p{L}\p{N}]/gu, '')
    .toLowerCase();
}

/** An account's `login`. It tells apart the accounts that share a key because they are older than keys. */
export function loginOf(name: string): string {
  return name.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ');
}
