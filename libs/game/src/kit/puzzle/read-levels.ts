import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { z } from 'zod';
import { UNNAMED_FILE } from '../../editing';
import { extraKeys, isRecord, printable, quotable, warnOfKeys } from '../../file-fields';
import { parseJsonFile } from '../../json-file';
import type { ReadLevels, Solving, TextFile } from '../../levels';
import { accept, check, refuse, type Refusal, type Result } from '../../refusal';
import { whole } from '../../rules';
import { sameJson } from '../change';
import { KIT_LIMITS } from '../limits';
import { countMoves } from '../words';
import type { AnyPuzzle } from './definition';
import { idOf, naturally, optimumOf, type Level } from './level';
import { prove } from './prove';
import { LEVEL_BUDGET } from './solver';
import type { PuzzleTypes } from './types';

/** Once an upload has spent this, each further level gets only the small budget. */
const BUDGET = { upload: 10 * LEVEL_BUDGET, small: 20_000 };
const MOST_FAULTS_NAMED = 20;

const name = z.string().trim().min(1).max(80).check(printable());
const heading = z.object({
  id: z
    .union([z.string(), z.int().min(0)])
    .transform((id) => idOf(String(id)))
    .pipe(z.string().regex(/^[a-z0-9][\w-]{0,63}$/, 'must be letters, digits, dashes and underscores'))
    .optional(),
  title: name.optional(),
  group: name.optional(),
  par: quotable(whole(1, KIT_LIMITS.movesPerMatch)).nullish(),
  // A downloaded level has these too.
  optimum: z.unknown().optional(),
  view: z.unknown().optional(),
  twoStarSlack: z.unknown().optional(),
  rulesVersion: z.unknown().optional(),
});

/** A download's `board` is its fingerprint. Any other is the game's own, even if a loose schema does not list it. */
function isHeading(key: string, value: unknown): boolean {
  return key === 'board' ? typeof value === 'string' && /^[0-9a-f]{16}$/.test(value) : key in heading.shape;
}

interface Draft {
  /** Its file, and its place in a list. */
  readonly source: string;
  readonly level: Omit<Level, 'solution'>;
}

function invalid(source: string, fault: string): Refusal {
  return refuse('invalid-level', `${source}: ${fault}.`, 'invalid');
}

/** A file holds one level, or a list of them. */
function draftsIn(puzzle: AnyPuzzle, file: TextFile, warnings: string[]): Result<Draft>[] {
  const parsed = parseJsonFile(file, 'invalid-level');
  if (!parsed.ok) return [parsed];
  const path = file.name === UNNAMED_FILE ? [] : file.name.replace(/\.json$/i, '').split('/');
  const listed = Array.isArray(parsed.value);
  const items = (listed ? parsed.value : [parsed.value]) as unknown[];
  if (items.length > KIT_LIMITS.levels) return [invalid(file.name, `a game has at most ${KIT_LIMITS.levels} levels`)];
  const unknown: string[] = [];

  const drafts = items.map((item, index): Result<Draft> => {
    const source = listed ? `${file.name}, level ${index + 1}` : file.name;
    if (!isRecord(item)) return invalid(source, 'a level must be an object, in { }');
    const given = Object.entries(item).filter(([key, value]) => key in puzzle.level.shape || !isHeading(key, value));
    const [head, own] = [check(heading, item, ''), check(puzzle.level, Object.fromEntries(given), '')];
    if (!head.ok) return invalid(source, head.detail);
    if (!own.ok) return invalid(source, own.detail.replace('What was sent', 'the level'));
    const extra = extraKeys(Object.fromEntries(given), own.value);
    unknown.push(...extra.map((key) => (listed ? `${index}.${key}` : key)));
    const fields = Object.fromEntries(given.filter(([key]) => !extra.includes(key)));
    const json = JSON.stringify(fields, (_, value: unknown) => (isRecord(value) ? sorted(value) : value));
    if (json.length > KIT_LIMITS.levelBytes)
      return invalid(source, `a level takes at most ${KIT_LIMITS.levelBytes} bytes`);

    const stem = path.filter((part, at) => at < path.length - 1 || !listed || part !== 'levels');
    const id = head.value.id ?? idFrom(listed && path.length > 0 ? [...stem, String(index + 1)] : stem);
    if (!id) return invalid(source, 'id: is missing, and there is no file name to take it from');
    const { title = `Level ${id}`, group = path.at(-2) ?? 'Levels', optimum } = head.value;
    // A par that was merely the old optimum must not outlive an edit.
    const par = head.value.par === optimum ? null : (head.value.par ?? null);
    const place = path.length > 0 ? `${path.join('/')} ${index + 1}` : null;
    return accept({ source, level: { id, title, group, place, fields, fingerprint: hash(json), par } });
  });
  warnings.push(...warnOfKeys(file.name, unknown, 'a level'));
  return drafts;
}

function hash(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text))).slice(0, 16);
}

function sorted(record: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(record).sort(([one], [other]) => (one < other ? -1 : 1)));
}

function idFrom(parts: readonly string[]): string {
  return (idOf(parts.join('-')).match(/\w+/g) ?? []).join('-').slice(0, 64);
}

/** Moves that were made when the optimum was another say nothing of today's par. */
function fingerprintAfter(earlier: Level, optimum: number | null): string {
  const before = optimumOf(earlier);
  return before && optimum && before !== optimum ? hash(`${earlier.fingerprint} ${optimum}`) : earlier.fingerprint;
}

function refuseAll(faults: readonly Refusal[]): Refusal {
  const named = faults.slice(0, MOST_FAULTS_NAMED).map(({ detail }) => detail);
  if (faults.length > named.length) named.push(`And ${faults.length - named.length} more.`);
  return refuse(faults[0]?.code ?? 'invalid-level', named.join('\n'), 'invalid');
}

/** Checks every file and solves every level that is new. A refusal has a line for each level at fault. */
export function readLevels(
  puzzle: AnyPuzzle,
  files: readonly TextFile[],
  published: readonly Level[],
  { solves, afresh = false }: Solving = {},
): Result<ReadLevels<PuzzleTypes>> {
  const [levels, report, warnings, faults]: [Level[], string[], string[], Refusal[]] = [[], [], [], []];
  const ordered = files.toSorted((one, other) => naturally(one.name, other.name));
  const drafts = ordered.flatMap((file) => draftsIn(puzzle, file, warnings));
  const [known, sources] = [new Map(published.map((level) => [level.id, level])), new Map<string, string>()];
  const ids = new Set([...known.keys(), ...drafts.flatMap((draft) => (draft.ok ? draft.value.level.id : []))]);
  if (ids.size > KIT_LIMITS.levels) return invalid(puzzle.title, `a game has at most ${KIT_LIMITS.levels} levels`);
  let left = BUDGET.upload;

  const complete = ({ source, level }: Draft): Result<Level> => {
    const { id, par } = level;
    const [twin, old] = [sources.get(id), known.get(id)];
    if (twin) return invalid(source, `the id ${id} is also that of ${twin}`);
    sources.set(id, source);
    if (solves?.(id) === false) return accept({ ...level, solution: null });
    const earlier = sameJson(old?.fields, level.fields) ? old : undefined;
    const budget = Math.max(BUDGET.small, Math.min(LEVEL_BUDGET, left));
    const proof = prove(puzzle, level, { budget, earlier, afresh });
    if (!proof.ok) return { ...invalid(source, proof.detail), code: proof.code };
    const { solution, note, spent } = proof.value;
    const optimum = optimumOf(proof.value);
    left -= spent;
    if (par !== null && par < (optimum ?? 0)) {
      return invalid(source, `par: ${par} is below the optimum; this level takes at least ${countMoves(optimum ?? 0)}`);
    }
    report.push(
      `${id}: ${(par ?? optimum) ? `par ${par ?? optimum}` : 'no par, so every solve earns three stars'}; ${note}.`,
    );
    // A level that is sent alone, or from no file, says nothing of the order.
    const place = old && (level.place === null || (drafts.length === 1 && known.size > 1)) ? old.place : level.place;
    return accept({ ...level, place, solution, ...(earlier && { fingerprint: fingerprintAfter(earlier, optimum) }) });
  };
  for (const draft of drafts) {
    const level = draft.ok ? complete(draft.value) : draft;
    if (level.ok) levels.push(level.value);
    else faults.push(level);
  }
  return faults.length > 0 ? refuseAll(faults) : accept({ levels, report: [...report, ...warnings], warnings });
}
