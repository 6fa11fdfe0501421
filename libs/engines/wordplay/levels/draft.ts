import { z } from 'zod';
import { extraKeys, isRecord, printable, quotable, unquoted } from '#game/file-fields';
import { parseJsonFile } from '#game/json-file';
import type { TextFile } from '#game/levels';
import { accept, check, refuse, type Refusal, type Result } from '#game/refusal';
import { placeAt, POSITION, positionsOf } from './chunk';
import { DIRECTIONS, MAX_WHEEL_LETTERS, MIN_WORD_LENGTH } from './level';

export const INVALID_LEVEL = 'invalid-level';

const MAX_LEVEL_NUMBER = 9_999_999;
const MAX_NAME_LENGTH = 60;
const MAX_LISTED_WORDS = 1000;
const MAX_COORDINATE = 99;

const expecting = (what: string): { error: (issue: { input?: unknown }) => string } => ({
  error: ({ input }) => (input === undefined ? 'is missing' : `must be ${what}`),
});

const WORD = `${MIN_WORD_LENGTH} to ${MAX_WHEEL_LETTERS} letters from A to Z`;
const word = z
  .string(expecting(`text of ${WORD}`))
  .trim()
  .regex(new RegExp(`^[A-Za-z]{${MIN_WORD_LENGTH},${MAX_WHEEL_LETTERS}}$`), {
    error: ({ input }) => `${JSON.stringify(String(input).slice(0, 20))} must be ${WORD}`,
  })
  .toUpperCase();
const wordList = z.array(word, expecting('a list of words')).max(MAX_LISTED_WORDS);
const name = z
  .string(expecting('a name'))
  .transform((text) => text.normalize().replace(/\s+/g, ' ').trim())
  .pipe(
    z
      .string()
      .min(1, 'is empty')
      .max(MAX_NAME_LENGTH, `is longer than ${MAX_NAME_LENGTH} characters`)
      .check(printable()),
  );
const coordinate = quotable(z.int(expecting('a whole number')).min(-MAX_COORDINATE).max(MAX_COORDINATE));
const placement = z.object({
  word,
  row: coordinate,
  col: coordinate,
  direction: z.string(expecting('"across" or "down"')).trim().toLowerCase().pipe(z.enum(DIRECTIONS)),
  standalone: z.boolean().default(false),
});

const fields = z.object({
  letters: word,
  words: wordList,
  group: name,
  pack: name,
  bonusWords: wordList.nullish(),
  placements: z.array(placement).max(MAX_LISTED_WORDS).nullish(),
  coinWord: word.nullish(),
});

/** A level as a file gives it: each field is well formed, but they have not been set against each other. */
export type Draft = z.infer<typeof fields> & {
  readonly file: string;
  readonly number: number;
  /** The paths of the keys that no level has. */
  readonly extra: readonly string[];
};

export function refuseLevel({ file, number }: Pick<Draft, 'file' | 'number'>, detail: string): Refusal {
  return refuse(INVALID_LEVEL, `${file}, level ${number}: ${detail}`, 'invalid');
}

/** One level of a file, still unchecked, with the key that it stood under, if any. */
export interface Entry {
  readonly file: string;
  readonly key: string | null;
  /** Leads to its fields, as in `levels.3.`. */
  readonly path: string;
  readonly value: unknown;
}

/** Takes a chunk, one level in the designer's form, or a list of those, bare or under `levels`. */
export function entriesOf(file: TextFile): Result<{ entries: Entry[]; extra: string[] }> {
  const parsed = parseJsonFile(file, INVALID_LEVEL);
  if (!parsed.ok) return parsed;
  const wrapper = isRecord(parsed.value) && 'levels' in parsed.value ? parsed.value : null;
  const [content, path] = wrapper ? [wrapper.levels, 'levels.'] : [parsed.value, ''];
  const extra = Object.keys(wrapper ?? {}).filter((key) => key !== 'levels');
  if (typeof content !== 'object' || content === null) {
    return refuse(INVALID_LEVEL, `${file.name} must hold a chunk, a level or a list of levels.`, 'invalid');
  }
  const isChunk = Object.entries(content).some(([key, value]) => levelNumber(key) && looksLikeLevel(value));
  if (!isChunk && ['id', 'letters', 'words'].some((key) => key in content)) {
    return accept({ entries: [{ file: file.name, key: null, path, value: content }], extra });
  }
  const entries: Entry[] = [];
  for (const [key, value] of Object.entries(content)) {
    // A level under a mistyped number is refused later, since a warning would lose it.
    if (typeof unquoted(key) !== 'number' && !looksLikeLevel(value)) extra.push(path + key);
    else entries.push({ file: file.name, key: Array.isArray(content) ? null : key, path: `${path}${key}.`, value });
  }
  return accept({ entries, extra });
}

function looksLikeLevel(value: unknown): boolean {
  if (Array.isArray(value)) return typeof value[0] === 'string' && Array.isArray(value[1]);
  return isRecord(value) && ('letters' in value || 'words' in value);
}

export function recognises(file: TextFile): boolean {
  const found = entriesOf(file);
  return found.ok && found.value.entries.some(({ value }) => looksLikeLevel(value));
}

export function draftOf({ file, key, path, value }: Entry): Result<Draft> {
  const { id, number: givenNumber, ...rest } = isRecord(value) ? value : {};
  const ids = [key, id, givenNumber].filter((one) => one !== null && one !== undefined);
  const number = levelNumber(ids[0]);
  if (number === null) {
    const found = ids.length > 0 ? JSON.stringify(ids[0]).slice(0, 40) : 'none';
    const detail = `${file}: a level's id must be a whole number from 1 to ${MAX_LEVEL_NUMBER}, but one has ${found}.`;
    return refuse(INVALID_LEVEL, detail, 'invalid');
  }
  const where = { file, number };
  if (ids.some((one) => levelNumber(one) !== number)) return refuseLevel(where, 'id: its id and number differ.');

  const [letters, words, group, pack, bonusWords, layout, ...extra] = Array.isArray(value) ? (value as unknown[]) : [];
  if (extra.length > 0 || typeof value !== 'object' || value === null) {
    return refuseLevel(where, 'it must be [letters, words, group, pack] and, optionally, bonus words.');
  }
  const checked = check(
    fields,
    Array.isArray(value) ? { letters, words, group, pack, bonusWords } : rest,
    INVALID_LEVEL,
  );
  if (!checked.ok) return refuseLevel(where, checked.detail);
  const draft = { ...checked.value, ...where, extra: extraKeys(rest, checked.value, path) };
  return layout === undefined || layout === null ? accept(draft) : withLayout(draft, layout);
}

function withLayout(draft: Draft, layout: unknown): Result<Draft> {
  const positions = typeof layout === 'string' ? positionsOf(layout) : [];
  if (positions.length !== draft.words.length || !positions.every((position) => POSITION.test(position))) {
    return refuseLevel(draft, 'layout: the sixth item must give each word a position, as in "0,0a 0,3d".');
  }
  return accept({ ...draft, placements: draft.words.map((one, index) => placeAt(one, positions[index] as string)) });
}

function levelNumber(id: unknown): number | null {
  const number = unquoted(id);
  const fits = typeof number === 'number' && Number.isInteger(number) && number >= 1 && number <= MAX_LEVEL_NUMBER;
  return fits ? number : null;
}
