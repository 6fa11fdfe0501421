import { z } from 'zod';
import { extraKeys, isRecord } from '#game/file-fields';
import { quote } from '#game/issue-words';
import { parseJsonFile } from '#game/json-file';
import type { TextFile } from '#game/levels';
import { accept, check, refuse, type Result } from '#game/refusal';
import { countInRanges, mergeRanges } from '../ranges';
import { DEFAULT_RULES, TRIGGER_RANGES, TRIGGERS } from '../rules';
import { date } from './date';
import { count, flag, optional, repeatedKey, solvedLevels, time, withTidyKeys } from './fields';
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
      .pipe(z.array(time)),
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
  const { fields, beside } = progress.value;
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
  const unknown = [...strangers, ...extraKeys(withTidyKeys(fields.bp), checked.value.bp, 'bp.')];
  const report = [
    `level ${save.highestLevel} reached, ${countInRanges(save.solved)} solved, ${save.coins} coins.`,
    ...(boards.length > 0 ? [`left out the part-played boards (${boards.join(', ')}), whose layouts differ.`] : []),
    ...leftOut('unknown keys', unknown),
    ...leftOut('the keys beside "progress"', beside),
  ];
  return accept({ save, report: report.map((line) => `${file.name}: ${line}`) });
}

function leftOut(what: string, keys: readonly string[]): string[] {
  const named = keys.slice(0, MAX_KEYS_NAMED).map(quote);
  return keys.length > 0 ? [`left out ${what}, ${keys.length} in all: ${named.join(', ')}.`] : [];
}

/** The save's fields, bare or under `progress`, where a browser's storage keeps them as text. */
function progressIn(file: TextFile): Result<{ fields: Record<string, unknown>; beside: string[] }> {
  const parsed = parseJsonFile(file, INVALID_SAVE);
  if (!parsed.ok) return parsed;
  const outer = withTidyKeys(parsed.value);
  const wrapped = isRecord(outer) && Object.hasOwn(outer, 'progress');
  const progress = wrapped ? outer.progress : parsed.value;
  const inner =
    wrapped && typeof progress === 'string'
      ? parseJsonFile({ name: `${file.name}: progress`, text: progress }, INVALID_SAVE)
      : accept(progress);
  if (!inner.ok) return inner;

  const fields = withTidyKeys(inner.value);
  if (!isRecord(fields)) return refuse(INVALID_SAVE, `${file.name}: a save is a JSON object.`, 'invalid');
  const repeated = repeatedKey(parsed.value) ?? repeatedKey(inner.value) ?? repeatedKey(fields.bp);
  if (repeated) return refuse(INVALID_SAVE, `${file.name}: ${repeated}`, 'invalid');
  return accept({ fields, beside: wrapped ? Object.keys(outer).filter((key) => key !== 'progress') : [] });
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
