import { warnOfKeys } from '#game/file-fields';
import type { TextFile } from '#game/levels';
import { seededRandom } from '#game/random';
import { accept, refuse, type Result } from '#game/refusal';
import { draftOf, entriesOf, INVALID_LEVEL, refuseLevel, type Draft, type Entry } from './draft';
import { layOut, type Layout } from './layout';
import { layoutFault } from './layout-fault';
import { canSpell, type Level, type Placement } from './level';

const MIN_WORDS = 2;
const MAX_WORDS = 20;
export const MAX_LEVELS_AT_ONCE = 10_000;

export interface ImportedLevels {
  readonly levels: readonly Level[];
  readonly report: readonly string[];
}

/** Checks every level before it lays any out, so that a fault in the last file is named at once. */
export function readLevels(files: readonly TextFile[], published: readonly Level[]): Result<ImportedLevels> {
  const checked = checkedDrafts(files);
  if (!checked.ok) return checked;
  const { drafts, warnings } = checked.value;

  const current = new Map(published.map((level) => [level.number, level]));
  const notes: string[] = [];
  let given = 0;
  const levels = drafts.map((draft): Level => {
    const { number, letters, group, pack } = draft;
    const { placements, unplaced } = layoutOf(draft, current.get(number));
    const words = placements.map(({ word }) => word);
    const bonusWords = distinct([...(draft.bonusWords ?? []), ...unplaced]).filter((word) => !words.includes(word));
    given += words.length + unplaced.length;
    for (const word of unplaced) notes.push(`Level ${number}: ${word} could not be placed, and is now a bonus word.`);
    return { id: String(number), number, letters, words, bonusWords, group, pack, placements };
  });
  const placed = given - notes.length;
  const summary = `Placed ${placed} of ${given} words in ${levels.length} ${levels.length === 1 ? 'level' : 'levels'}.`;
  return accept({ levels, report: [summary, ...warnings, ...notes] });
}

function checkedDrafts(files: readonly TextFile[]): Result<{ drafts: Draft[]; warnings: string[] }> {
  const entries: Entry[] = [];
  // By file, the keys that it and each of its levels have to spare.
  const extra = new Map<string, (readonly string[])[]>();
  for (const file of files) {
    const found = entriesOf(file);
    if (!found.ok) return found;
    if (found.value.entries.length === 0) return refuse(INVALID_LEVEL, `${file.name} holds no level.`, 'invalid');
    if (entries.length + found.value.entries.length > MAX_LEVELS_AT_ONCE) {
      return refuse('too-many-levels', `Import at most ${MAX_LEVELS_AT_ONCE} levels at a time.`, 'invalid');
    }
    entries.push(...found.value.entries);
    extra.set(file.name, [...(extra.get(file.name) ?? []), found.value.extra]);
  }

  const drafts = new Map<number, Draft>();
  for (const entry of entries) {
    const draft = draftOf(entry);
    if (!draft.ok) return draft;
    const twin = drafts.get(draft.value.number);
    const fault = twin ? `it is also in ${twin.file}` : (wordsFault(draft.value) ?? placementsFault(draft.value));
    if (fault) return refuseLevel(draft.value, `${fault}.`);
    drafts.set(draft.value.number, draft.value);
    extra.get(entry.file)?.push(draft.value.extra);
  }
  const warnings = [...extra].flatMap(([file, paths]) => warnOfKeys(file, paths.flat(), 'a level'));
  return accept({ drafts: [...drafts.values()].sort((one, other) => one.number - other.number), warnings });
}

function wordsFault({ letters, words, bonusWords, coinWord, placements }: Draft): string | null {
  const count = distinct(words).length;
  // An import can leave a level with one word, and the designer must be able to publish that again.
  if (count < (placements ? 1 : MIN_WORDS) || count > MAX_WORDS) {
    return `words: a level has ${MIN_WORDS} to ${MAX_WORDS} different words, not ${count}`;
  }
  for (const [field, list] of Object.entries({ words, bonusWords })) {
    const stranger = list?.find((word) => !canSpell(word, letters));
    if (stranger) return `${field}: ${stranger} cannot be spelled from ${letters}`;
  }
  return coinWord && !words.includes(coinWord) ? `coinWord: ${coinWord} is not one of the words` : null;
}

function placementsFault({ words, placements, coinWord }: Draft): string | null {
  if (!placements) return null;
  const placed = placements.map(({ word }) => word);
  const missing = words.find((word) => !placed.includes(word));
  const extra = placed.find((word, index) => !words.includes(word) || placed.indexOf(word) < index);
  const coinWordDiffers = coinWord && !placements.some(({ word, standalone }) => standalone && word === coinWord);
  const fault =
    (missing && `${missing} has no placement`) ??
    (extra && `${extra} is placed twice, or is not one of the words`) ??
    (coinWordDiffers ? `the coin word ${coinWord} is not standalone` : layoutFault(fromCorner(placements)));
  return fault && `placements: ${fault}. Correct them, or leave them out to have the level laid out afresh`;
}

function layoutOf(draft: Draft, current: Level | undefined): Layout {
  const words = distinct(draft.words);
  const kept = draft.placements ?? (current && fits(current, words, draft.coinWord) ? current.placements : null);
  if (!kept) return layOut(words, seededRandom(draft.number), draft.coinWord);
  const placements = fromCorner(kept).sort((one, other) => words.indexOf(one.word) - words.indexOf(other.word));
  return { placements, unplaced: [] };
}

/** A level that comes again with the same words keeps its layout, so its statistics stay comparable. */
function fits(level: Level, words: readonly string[], coinWord: Draft['coinWord']): boolean {
  const sameWords = level.words.length === words.length && words.every((word) => level.words.includes(word));
  const ownCoinWord = level.placements.find(({ standalone }) => standalone)?.word ?? null;
  return sameWords && (coinWord === undefined || coinWord === ownCoinWord);
}

function fromCorner(placements: readonly Placement[]): Placement[] {
  const top = Math.min(...placements.map(({ row }) => row));
  const left = Math.min(...placements.map(({ col }) => col));
  return placements.map((placement) => ({ ...placement, row: placement.row - top, col: placement.col - left }));
}

function distinct(words: readonly string[]): string[] {
  return [...new Set(words)];
}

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
