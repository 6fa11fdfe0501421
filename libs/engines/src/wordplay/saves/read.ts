import { z } from 'zod';
import { parseJsonFile } from '../../core/json-file';
import type { TextFile } from '../../core/levels';
import { accept, check, refuse, type Result } from '../../core/refusal';
import { countInRanges, mergeRanges } from '../ranges';
import { DEFAULT_RULES, TRIGGER_RANGES, TRIGGERS } from '../rules';
import { count, date, flag, isRecord, optional, solvedLevels, withTidyKeys } from './fields';
import { mergeSaves, type Save } from './save';

export const MAX_SAVE_BYTES = 20 * 1024 * 1024;
const MAX_SAVES = 2;
/** Keeps the one event, and the career after it, small. */
const MAX_SOLVED_RUNS = 10_000;
export const INVALID_SAVE = 'invalid-save';

const bonusSchema = z.object({
  available: optional(flag),
  completed: optional(flag),
  trigger: optional(z.string().trim().toLowerCase().pipe(z.enum(TRIGGERS))),
  levelnum: optional(count),
  starscollected: optional(count),
});

const saveSchema = z.object({
  v: optional(count.refine((version) => version === 3 || version === 4, 'only versions 3 and 4 can be imported')),
  hl: optional(count),
  lc: optional(count),
  lh: optional(solvedLevels),
  co: optional(count),
  tce: optional(count),
  bc: optional(count),
  fh: optional(count),
  ft: optional(count),
  fr: optional(count),
  ls: optional(count),
  lpd: optional(date),
  ldc: optional(date),
  sl: optional(
    z
      .array(z.unknown())
      .transform((times) => times.slice(-TRIGGER_RANGES.speedLevels.max))
      .pipe(
        z.array(
          z.union(
            [
              z.int().min(0),
              z
                .string()
                .trim()
                .regex(/^\d{1,15}$/)
                .transform(Number),
            ],
            'expected epoch milliseconds',
          ),
        ),
      ),
  ),
  bp: optional(z.preprocess(withTidyKeys, bonusSchema)),
});

const BOARD_KEYS = ['cl', 'fw', 'bf', 'rc', 'sf', 'ip', 'dp'];
const MAX_KEYS_NAMED = 10;

export interface ReadSaves {
  readonly save: Save;
  /** Lines for the designer: what was read, and what was left out. */
  readonly report: readonly string[];
}

/** Reads one or two saves of a player, and merges them. */
export function readSaves(files: readonly TextFile[]): Result<ReadSaves> {
  if (files.length < 1 || files.length > MAX_SAVES) {
    return refuse(INVALID_SAVE, `Give one save, or two of the same player; not ${files.length}.`, 'invalid');
  }
  const read: ReadSaves[] = [];
  for (const file of files) {
    const one = readSave(file);
    if (!one.ok) return one;
    read.push(one.value);
  }
  return accept({
    save: read.map(({ save }) => save).reduce(mergeSaves),
    report: read.flatMap(({ report }) => report),
  });
}

function readSave(file: TextFile): Result<ReadSaves> {
  const fault = (detail: string): Result<never> => refuse(INVALID_SAVE, `${file.name}: ${detail}`, 'invalid');
  if (new TextEncoder().encode(file.text).length > MAX_SAVE_BYTES) {
    return refuse('save-too-large', `${file.name} is over the limit of 20 MB.`, 'invalid');
  }
  const progress = progressIn(file);
  if (!progress.ok) return progress;
  const fields = progress.value;
  const keys = Object.keys(fields);
  const strangers = keys.filter((key) => !Object.hasOwn(saveSchema.shape, key) && !BOARD_KEYS.includes(key));
  // An import cannot be done again, so the wrong file must not pass for an empty save.
  if (keys.length > 0 && strangers.length === keys.length)
    return fault('it has none of the keys of a save, such as hl.');

  const checked = check(saveSchema, fields, INVALID_SAVE);
  if (!checked.ok) return fault(checked.detail);
  const save = toSave(checked.value);
  if (save.solved.length > MAX_SOLVED_RUNS) return fault(`lh: more than ${MAX_SOLVED_RUNS} separate runs of levels.`);

  const boards = BOARD_KEYS.filter((key) => keys.includes(key));
  const named = strangers.slice(0, MAX_KEYS_NAMED).map((key) => JSON.stringify(key.slice(0, 20)));
  const report = [
    `level ${save.highestLevel} reached, ${countInRanges(save.solved)} solved, ${save.coins} coins.`,
    ...(boards.length > 0 ? [`left out the part-played boards (${boards.join(', ')}), whose layouts differ.`] : []),
    ...(named.length > 0 ? [`left out unknown keys, ${strangers.length} in all: ${named.join(', ')}.`] : []),
  ];
  return accept({ save, report: report.map((line) => `${file.name}: ${line}`) });
}

/** The save's fields, bare or under `progress`, where a browser's storage keeps them as text. */
function progressIn(file: TextFile): Result<Record<string, unknown>> {
  const parsed = parseJsonFile(file, INVALID_SAVE);
  if (!parsed.ok) return parsed;
  let fields = withTidyKeys(parsed.value);
  if (isRecord(fields) && Object.hasOwn(fields, 'progress')) {
    const { progress } = fields;
    const inner =
      typeof progress === 'string' ? parseJsonFile({ ...file, text: progress }, INVALID_SAVE) : accept(progress);
    if (!inner.ok) return inner;
    fields = withTidyKeys(inner.value);
  }
  return isRecord(fields) ? accept(fields) : refuse(INVALID_SAVE, `${file.name}: a save is a JSON object.`, 'invalid');
}

function toSave(fields: z.infer<typeof saveSchema>): Save {
  const { bp } = fields;
  return {
    highestLevel: fields.hl ?? 1,
    levelsCompleted: fields.lc ?? 0,
    solved: mergeRanges((fields.lh ?? []).map((level) => [level, level])),
    coins: fields.co ?? DEFAULT_RULES.startingCoins,
    lifetimeCoins: fields.tce ?? 0,
    bonusWordCounter: fields.bc ?? 0,
    tokens: { hint: fields.fh ?? 0, target: fields.ft ?? 0, rocket: fields.fr ?? 0 },
    streak: fields.ls ?? 0,
    playDate: fields.lpd ?? null,
    giftDate: fields.ldc ?? null,
    solveTimes: fields.sl ?? [],
    bonus: bp
      ? {
          available: bp.available ?? false,
          completed: bp.completed ?? false,
          trigger: bp.trigger ?? 'pack',
          level: bp.levelnum ?? 1,
          stars: bp.starscollected ?? 0,
        }
      : null,
  };
}
