import { z } from 'zod';
import { pageOf, pageQuery, time } from './common';
import { route } from './route';

export const REQUIRED_FIELDS = ['player', 'level', 'won'] as const;
export const OPTIONAL_FIELDS = ['time', 'moves', 'seconds', 'id'] as const;
export const isRequired = (field: string): boolean => REQUIRED_FIELDS.some((required) => required === field);
export const RESULT_FIELDS = [...REQUIRED_FIELDS, ...OPTIONAL_FIELDS] as const;
export type ResultField = (typeof RESULT_FIELDS)[number];

export const DATE_ORDERS = ['dmy', 'mdy'] as const;
export const DECIMAL_MARKS = ['point', 'comma'] as const;
/** In place of a header: leaves a field out, though a column spells it. */
export const NO_COLUMN = '-';

const textOrNumber = z.union([z.string(), z.number()]);

export const postedResult = z.strictObject({
  player: textOrNumber.describe("The studio's own id of the player."),
  level: textOrNumber,
  won: z.union([z.boolean(), z.string(), z.number()]),
  time: textOrNumber.nullish().describe('ISO 8601, or an epoch number.'),
  moves: textOrNumber.nullish(),
  seconds: textOrNumber.nullish(),
  id: textOrNumber.nullish().describe('Names the attempt within its game, so that sending it again adds nothing.'),
});
export type PostedResult = z.infer<typeof postedResult>;

export const postResults = route({
  method: 'POST',
  path: '/results/:game',
  summary: 'Add attempts at a reported game; one that is at fault refuses them all',
  access: 'results',
  audited: ['added'],
  query: z.object({}),
  body: z.object({ results: z.array(postedResult) }),
  bulk: true,
  strict: true,
  response: z.object({ added: z.int(), duplicates: z.int() }),
});

/** A `Blob` or a `Uint8Array` on its way out, and a `Uint8Array` once it has arrived. */
function file(description: string): z.ZodType<Uint8Array, Uint8Array | Blob> {
  return z.custom<Uint8Array>((body) => ArrayBuffer.isView(body), 'must be a file').describe(description);
}

const attemptsFile = file('CSV or JSON Lines, plain or gzipped.');
const columnOf = (field: ResultField): z.ZodOptional<z.ZodString> =>
  z.string().max(200).optional().describe(`The header of the column that holds \`${field}\`, or \`-\` for none.`);
const columns = Object.fromEntries(RESULT_FIELDS.map((field) => [field, columnOf(field)]));

/** How to read a file: which column is which field, and what settles a value that could be read two ways. */
export const readOptions = z.object({
  ...(columns as Record<ResultField, ReturnType<typeof columnOf>>),
  dateOrder: z.enum(DATE_ORDERS).optional().describe('Whether 03/04/2026 starts with the day or the month.'),
  decimal: z.enum(DECIMAL_MARKS).optional().describe('The decimal mark, which settles 1,234 and 1.234.'),
});
export type ReadOptions = z.infer<typeof readOptions>;

export const filePreview = z.object({
  headers: z.array(z.string()),
  rows: z.array(z.array(z.string())).describe('The first few, with a cell for each header.'),
  columns: z.partialRecord(z.enum(RESULT_FIELDS), z.string()).describe('The header that spells each field.'),
  suggested: z
    .partialRecord(z.enum(RESULT_FIELDS), z.string())
    .describe('For other fields, a header that looks like it. It is used only if it is asked for.'),
});
export type FilePreview = z.infer<typeof filePreview>;

export const previewResults = route({
  method: 'POST',
  path: '/results/:game/preview',
  summary: 'The headers and first rows of a file of attempts; its beginning is enough',
  access: 'designer',
  dryRun: true,
  query: z.object({}),
  body: attemptsFile,
  upload: 'bytes',
  strict: true,
  response: filePreview,
});

export const badRow = z.object({
  line: z.int(),
  column: z.string().nullable().describe('Its header; null when the whole row is at fault.'),
  detail: z.string(),
});
export type BadRow = z.infer<typeof badRow>;

export const ingestSummary = z.object({
  id: z.string().nullable().describe('Null when nothing was stored.'),
  rows: z.int().describe('The sum of the next four.'),
  added: z.int(),
  duplicates: z.int(),
  skipped: z.int().describe('Bad rows.'),
  erased: z.int().describe("Left out, since they are an erased player's."),
  players: z.int().describe('In the file.'),
  levels: z.int().describe('In the file.'),
  badRows: z.array(badRow).describe('The first few.'),
  warnings: z.array(z.string()).describe('Signs that the columns may be matched wrongly.'),
});
export type IngestSummary = z.infer<typeof ingestSummary>;

export const ingestFile = route({
  method: 'POST',
  path: '/results/:game/ingests',
  summary: 'Ingest a file of attempts at a reported game',
  access: 'results',
  audited: ['name', 'dryRun', 'added'],
  query: readOptions.extend({
    name: z.string().max(255).default('upload').describe("The file's name."),
    skipBadRows: z.stringbool().default(false),
    dryRun: z.stringbool().default(false).describe('Count, and store nothing.'),
  }),
  body: attemptsFile,
  upload: 'bytes',
  strict: true,
  response: ingestSummary,
});

export const INGEST_STATES = ['unfinished', 'finished', 'withdrawn'] as const;

export const ingest = z.object({
  id: z.string(),
  file: z.string().nullable().describe('Null for results that were posted.'),
  at: time,
  updatedAt: time,
  state: z.enum(INGEST_STATES).describe('An unfinished one is running, or was cut short.'),
  rows: z.int().describe('How many it set out to add, duplicates included.'),
  added: z.int(),
});
export type Ingest = z.infer<typeof ingest>;

export const listIngests = route({
  method: 'GET',
  path: '/results/:game/ingests',
  summary: 'The files and posts that added attempts, the newest first',
  access: 'designer',
  query: pageQuery.extend({ source: z.enum(['file', 'post']).optional() }),
  strict: true,
  response: pageOf(ingest),
});

export const withdrawIngest = route({
  method: 'DELETE',
  path: '/results/:game/ingests/:id',
  summary: 'Take the attempts that an ingest added out of every figure',
  access: 'designer',
  query: z.object({}),
  strict: true,
  response: ingest,
});

export const eraseOutsideIds = route({
  method: 'POST',
  path: '/outside-ids/erase',
  summary: "Forget a studio's own ids of players, in every game; their attempts stay, anonymous",
  access: 'support',
  audited: ['erased', 'accounts'],
  query: z.object({}),
  body: z.object({ ids: z.array(textOrNumber).min(1).max(1000) }),
  strict: true,
  response: z.object({
    erased: z.int().describe('How many of them were known.'),
    accounts: z
      .array(z.string())
      .optional()
      .describe('The ids of any accounts that signed in by them, and are erased too.'),
  }),
});

export const readParsFile = route({
  method: 'POST',
  path: '/rules/:game/pars/read',
  summary: 'Read a file of pars into the `changes` of a preview or a publication',
  access: 'designer',
  dryRun: true,
  query: z.object({}),
  body: file('CSV or JSON Lines, with the columns `level` and `par`.'),
  upload: 'bytes',
  strict: true,
  response: z.object({
    pars: z.record(z.string(), z.int()).describe('By level. A row with an empty par is left out.'),
  }),
});
