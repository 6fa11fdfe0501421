import { z } from 'zod';
import { gameShaped } from '../common';
import { basis, slice, tableQuery } from '../figures';
import { route } from '../route';

export const wordTime = z.object({
  word: z.string(),
  medianSeconds: z.number().nullable().describe('From the find before it, among those who typed it.'),
  found: z.int().describe('First attempts in which it was typed.'),
  attempts: z.int(),
  slice,
});
export type WordTime = z.infer<typeof wordTime>;

export const missingWord = z.object({ level: z.string(), word: z.string(), players: z.int(), tries: z.int(), slice });
export type MissingWord = z.infer<typeof missingWord>;

export const getWordTimes = route({
  method: 'GET',
  path: '/analytics/wordplay/levels/:id/words',
  summary: "How long each of a level's words takes, the slowest first",
  access: 'designer',
  query: tableQuery,
  response: basis.extend({ items: z.array(wordTime) }),
});

export const getMissingWords = route({
  method: 'GET',
  path: '/analytics/wordplay/missing-words',
  summary: 'The words most often tried that a level still lacks',
  access: 'designer',
  query: tableQuery.extend({ level: z.string().optional() }),
  response: basis.extend({ items: z.array(missingWord) }),
});

export const addBonusWord = route({
  method: 'POST',
  path: '/levels/wordplay/:id/bonus-words',
  summary: "Add a word to a level's bonus words; its board and its statistics stay",
  access: 'designer',
  body: z.object({ word: z.string().trim().min(1).max(32) }),
  response: z.object({ level: z.string(), bonusWords: z.array(z.string()) }),
  status: 201,
});

const upload = z.string().describe('A save of up to 20 MB, or `{"files": [{"name", "text"}]}` for two of one player.');

const checked = z.object({
  save: gameShaped('What was read, after merging.'),
  report: z.array(z.string()).describe('What each file held, and what was left out.'),
});

export const checkSave = route({
  method: 'POST',
  path: '/saves/wordplay/check',
  summary: 'Read a save from the browser-only WordPlay, and import nothing',
  access: 'support',
  dryRun: true,
  body: upload,
  upload: true,
  response: checked,
});

export const importSave = route({
  method: 'POST',
  path: '/players/:id/saves/wordplay',
  summary: "Import a player's save from the browser-only WordPlay, once",
  access: 'support',
  personal: 'id',
  body: upload,
  upload: true,
  response: checked.extend({ career: gameShaped("The player's career afterwards.") }),
  status: 201,
});

const dictionaryWord = z.object({
  word: z.string(),
  tier: z.int().describe("SCOWL's size, from 10 for the commonest words to 70."),
  decency: z
    .enum(['clean', 'delicate', 'offensive'])
    .describe('A `delicate` word suits a bonus word, but not the grid.'),
  unfamiliar: z.boolean().describe('Listed, but contrived or seldom known.'),
  plural: z.boolean(),
});
export type DictionaryWord = z.infer<typeof dictionaryWord>;

export const findWords = route({
  method: 'GET',
  path: '/editor/wordplay/words',
  summary: 'The words that a wheel spells, the longest first and then the commonest',
  access: 'designer',
  query: z.object({
    letters: z
      .string()
      .trim()
      .regex(/^[a-z]{3,7}$/i, 'must be 3 to 7 letters from A to Z')
      .toUpperCase(),
  }),
  strict: true,
  response: z.object({ items: z.array(dictionaryWord) }),
});
