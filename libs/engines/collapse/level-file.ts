import { z } from 'zod';
import { MAX_STARS } from '#game/attempts';
import { isRecord, printable, quotable } from '#game/file-fields';
import { parseJsonFile } from '#game/json-file';
import type { TextFile } from '#game/levels';
import { COLORS, MAX_SIDE, MIN_SIDE, type Cell } from './board';
import { MAX_LEVELS_PER_WORLD, MAX_MOVES, MAX_WORLDS } from './limits';
import { MAX_GATE_STARS } from './rules';

const MAX_CELLS = MAX_SIDE * MAX_SIDE;
const MAX_HINTS = 10;

function whole(min: number, max: number): z.ZodType<number> {
  const error = `must be a whole number from ${min} to ${max}`;
  return quotable(z.int({ error, abort: true }).min(min, { error }).max(max, { error }));
}

function text(max: number, allowed?: RegExp): z.ZodString {
  return z.string().trim().normalize().max(max).check(printable(allowed));
}

/** A hint or a description may run over several lines. */
const prose = text(300, /[\t\n\r]/g);

/** Checks the length first, so that a huge list is refused without a look at its items. */
function list<Item extends z.ZodType>(item: Item, max: number): z.ZodType<z.output<Item>[]> {
  return z
    .array(z.unknown())
    .max(max)
    .pipe(z.array(item as z.ZodType<z.output<Item>, unknown>));
}

/** Exporters write null for a field that was left out. */
function optional<Value>(schema: z.ZodType<Value>, fallback: NoInfer<Value>): z.ZodType<Value> {
  return schema.nullish().transform((value) => value ?? fallback);
}

const keyword = text(40).toLowerCase();
const levelId = keyword.regex(/^[a-z0-9][a-z0-9_-]*$/, 'must be letters, digits, "_" and "-", such as w2_01');
const worldId = whole(1, MAX_WORLDS);
const coordinate = quotable(z.int({ error: 'must be a whole number' }));
const cell = z.object({ x: coordinate, y: coordinate });
const color = keyword.pipe(
  z.enum(COLORS, { error: ({ input }) => `${JSON.stringify(input)} is no colour; use ${COLORS.join(', ')}` }),
);

const levelFields = z.object(
  {
    id: levelId,
    world: worldId,
    level: whole(1, MAX_LEVELS_PER_WORLD),
    title: optional(text(60), ''),
    grid: z.object({ width: whole(MIN_SIDE, MAX_SIDE), height: whole(MIN_SIDE, MAX_SIDE) }),
    blocks: list(cell.extend({ color }), MAX_CELLS).refine((blocks) => blocks.length > 0, 'there are no blocks'),
    walls: optional(list(cell, MAX_CELLS), []),
    special_tiles: z.array(z.unknown()).max(0, 'special tiles are not supported; leave the list empty').nullish(),
    objective: z.object({
      type: keyword.pipe(
        z.literal('clear_all', { error: ({ input }) => `${JSON.stringify(input)} is no objective; use clear_all` }),
      ),
    }),
    par: whole(1, MAX_MOVES),
    hints: optional(list(prose.min(1), MAX_HINTS), []),
    // The designer's download has these. They are never trusted, and no cause for a remark.
    optimum: z.unknown().optional(),
    twoStarSlack: z.unknown().optional(),
    board: z.unknown().optional(),
    rulesVersion: z.unknown().optional(),
  },
  { error: 'a level file holds one JSON object' },
);

export type LevelFile = z.infer<typeof levelFields>;

export const levelFileSchema = levelFields.pipe(
  z.custom<LevelFile>().superRefine(({ grid, blocks, walls }, context) => {
    const taken = new Map<string, string>();
    const place = (field: string, { x, y }: Cell, index: number): void => {
      const spot = `(${x}, ${y})`;
      const complain = (message: string, ...axis: string[]): void =>
        context.addIssue({ code: 'custom', path: [field, index, ...axis], message });
      const offGrid = `${spot} is off the ${grid.width} × ${grid.height} grid`;
      if (x < 0 || x >= grid.width) complain(offGrid, 'x');
      else if (y < 0 || y >= grid.height) complain(offGrid, 'y');
      else if (taken.has(spot)) complain(`${spot} already holds ${taken.get(spot)}`);
      else taken.set(spot, `${field}.${index}`);
    };
    blocks.forEach((block, index) => place('blocks', block, index));
    walls.forEach((wall, index) => place('walls', wall, index));
  }),
);

/** A file's name as it is compared: Windows and macOS ignore letter case, and Windows writes backslashes. */
export function plainPath(path: string): string {
  const parts = path.toLowerCase().split(/[\\/]/);
  return parts.filter((part) => part !== '' && part !== '.').join('/');
}

const levelEntry = z
  .object({
    id: levelId,
    title: optional(text(60), ''),
    file: text(200).refine(
      (path) => !/^([\\/]|[a-z]:)/i.test(path) && !plainPath(path).split('/').includes('..'),
      'must be a path inside the folder, such as world2/level_01.json',
    ),
    is_challenge: optional(z.boolean(), false),
    stars_required: whole(0, MAX_STARS * (MAX_LEVELS_PER_WORLD - 1)).nullish(),
  })
  .refine((entry) => entry.is_challenge || !entry.stars_required, {
    path: ['stars_required'],
    error: 'only a challenge level can require stars; set is_challenge',
  });
export type LevelEntry = z.infer<typeof levelEntry>;

const worldEntry = z.object({
  id: worldId,
  name: text(40).min(1),
  description: optional(prose, ''),
  new_mechanic: keyword.nullish(),
  unlock_stars: whole(0, MAX_GATE_STARS).nullish(),
  levels: list(levelEntry, MAX_LEVELS_PER_WORLD),
});
export type WorldEntry = z.infer<typeof worldEntry>;

export const metadataSchema = z.object(
  { worlds: list(worldEntry, MAX_WORLDS) },
  { error: 'it must hold one JSON object, with a list of worlds' },
);

/** Whether a file is a level, even one that lacks a field, or a list of worlds. */
export function recognises(file: TextFile): boolean {
  const json = parseJsonFile(file, 'invalid-level');
  if (!json.ok || !isRecord(json.value)) return false;
  const { worlds, grid, blocks, walls, objective, world } = json.value;
  return Array.isArray(worlds) || [grid, blocks, walls, objective, world].filter(Boolean).length >= 2;
}
