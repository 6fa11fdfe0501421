import type { z } from 'zod';
import { extraKeys, warnOfKeys } from '#game/file-fields';
import { parseJsonFile } from '#game/json-file';
import type { TextFile } from '#game/levels';
import { accept, check, refuse, type Refusal, type Result } from '#game/refusal';
import { hashBoard } from './board';
import { indexLevels, type Level, type World } from './level';
import {
  levelFileSchema,
  metadataSchema,
  plainPath,
  type LevelEntry,
  type LevelFile,
  type WorldEntry,
} from './level-file';
import { boardOf } from './level-forms';
import { MAX_LEVELS_PER_WORLD, MAX_WORLDS } from './limits';

export const METADATA = 'metadata.json';
export const OPTIMA = 'optima.json';
const CODE = 'invalid-level';
const MAX_LEVELS = MAX_WORLDS * MAX_LEVELS_PER_WORLD;
const MAX_FAULTS_NAMED = 10;

/** A level that is well formed, and still to be solved. */
export interface Draft {
  readonly fileName: string;
  readonly level: Omit<Level, 'optimum'>;
}

export interface LevelSet {
  readonly drafts: readonly Draft[];
  /** Things that do no harm but may be slips: unknown fields, unlisted files. */
  readonly remarks: readonly string[];
}

interface Source {
  readonly file: TextFile;
  /** Where metadata.json lists the file; null without one. */
  readonly listing: { readonly world: WorldEntry; readonly entry: LevelEntry } | null;
}

export function fault(fileName: string, field: string, message: string, code = CODE): Refusal {
  return refuse(code, `${fileName}: ${field}: ${message}`, 'invalid');
}

/** All the values, or one refusal that names each fault. */
export function allOrNothing<Value>(results: readonly Result<Value>[]): Result<Value[]> {
  const faults = results.filter((result) => !result.ok);
  const [first] = faults;
  if (!first) return accept(results.flatMap((result) => (result.ok ? [result.value] : [])));
  const lines = faults.slice(0, MAX_FAULTS_NAMED).map(({ detail }) => detail);
  if (faults.length > lines.length) lines.push(`and ${faults.length - lines.length} more`);
  return { ...first, detail: lines.join('\n') };
}

export function parseFile<Value>(file: TextFile, schema: z.ZodType<Value>): Result<{ value: Value; extra: string[] }> {
  const json = parseJsonFile(file, CODE);
  if (!json.ok) return json;
  const checked = check(schema, json.value, CODE);
  if (!checked.ok) return { ...checked, detail: `${file.name}: ${checked.detail}` };
  return accept({ value: checked.value, extra: extraKeys(json.value, checked.value) });
}

/** Reads level files, with or without a metadata.json, as additions to what is published. */
export function readSet(files: readonly TextFile[], published: readonly Level[]): Result<LevelSet> {
  const metadata = files.find(({ name }) => plainPath(name) === METADATA);
  const others = files.filter((file) => file !== metadata && plainPath(file.name) !== OPTIMA);
  const remarks: string[] = [];
  const sources = metadata
    ? listed(metadata, others, remarks)
    : accept(others.map((file): Source => ({ file, listing: null })));
  if (!sources.ok) return sources;
  if (sources.value.length === 0 || sources.value.length > MAX_LEVELS) {
    return refuse(CODE, `A set holds 1 to ${MAX_LEVELS} level files; this has ${sources.value.length}.`, 'invalid');
  }

  const used = new Set(sources.value.map(({ file }) => file));
  remarks.push(...others.filter((file) => !used.has(file)).map(({ name }) => `${name}: not in ${METADATA}; skipped.`));
  const drafts = allOrNothing(
    sources.value.map(({ file, listing }) => {
      const parsed = parseFile(file, levelFileSchema);
      if (!parsed.ok) return parsed;
      remarks.push(...warnOfKeys(file.name, parsed.value.extra, 'a level'));
      return draft(parsed.value.value, { file, listing }, published);
    }),
  );
  if (!drafts.ok) return drafts;
  const placed = allOrNothing(drafts.value.map((each) => checkPlace(each, drafts.value, published)));
  return placed.ok ? accept({ drafts: placed.value, remarks }) : placed;
}

function listed(metadata: TextFile, files: readonly TextFile[], remarks: string[]): Result<Source[]> {
  const parsed = parseFile(metadata, metadataSchema);
  if (!parsed.ok) return parsed;
  remarks.push(...warnOfKeys(metadata.name, parsed.value.extra, 'a list of worlds'));
  const { worlds } = parsed.value.value;
  return allOrNothing(
    worlds.flatMap((world, worldIndex): Result<Source>[] => {
      if (worlds.findIndex(({ id }) => id === world.id) < worldIndex) {
        return [fault(metadata.name, `worlds.${worldIndex}.id`, `world ${world.id} is listed twice`)];
      }
      return world.levels.map((entry, index) => {
        const file =
          files.find(({ name }) => name === entry.file) ??
          files.find(({ name }) => plainPath(name) === plainPath(entry.file));
        if (file) return accept({ file, listing: { world, entry } });
        return fault(metadata.name, `worlds.${worldIndex}.levels.${index}.file`, `${entry.file} is not in the folder`);
      });
    }),
  );
}

function draft(content: LevelFile, { file, listing }: Source, published: readonly Level[]): Result<Draft> {
  const { id, par, hints } = content;
  if (listing && listing.entry.id !== id) {
    return fault(file.name, 'id', `is ${id}, but ${METADATA} lists this file as ${listing.entry.id}`);
  }
  if (listing && listing.world.id !== content.world) {
    return fault(file.name, 'world', `is ${content.world}, but ${METADATA} lists it in world ${listing.world.id}`);
  }
  const namesake = published.find((level) => level.id === id);
  const listedStars = listing?.entry.is_challenge ? (listing.entry.stars_required ?? 0) : null;
  const board = boardOf(content);
  const level = {
    id,
    world: worldOf(content.world, listing?.world, published),
    number: content.level,
    title: content.title || listing?.entry.title || namesake?.title || `Level ${content.level}`,
    board,
    boardHash: hashBoard(board),
    par,
    hints,
    starsRequired: listing ? listedStars : (namesake?.starsRequired ?? null),
  };
  return accept({ fileName: file.name, level });
}

function worldOf(id: number, entry: WorldEntry | undefined, published: readonly Level[]): World {
  const current = indexLevels(published).worlds.find((world) => world.id === id);
  if (current && !entry) return current;
  const described = {
    name: entry?.name ?? `World ${id}`,
    description: entry?.description ?? '',
    newMechanic: entry?.new_mechanic ?? null,
    unlockStars: entry?.unlock_stars ?? 0,
  };
  const unchanged = Object.entries(described).every(([key, value]) => current?.[key as keyof World] === value);
  return current && unchanged ? current : { id, ...described, edition: (current?.edition ?? 0) + 1 };
}

/** An id names one level, and a place in a world holds one. */
function checkPlace(subject: Draft, drafts: readonly Draft[], published: readonly Level[]): Result<Draft> {
  const { fileName, level } = subject;
  const earlier = drafts.slice(0, drafts.indexOf(subject));
  const twin = earlier.find((other) => other.level.id === level.id);
  if (twin) return fault(fileName, 'id', `${level.id} is also the id of ${twin.fileName}`);
  const staying = published.filter(({ id }) => !drafts.some((other) => other.level.id === id));
  const holder = [...earlier.map((other) => other.level), ...staying].find(
    ({ world, number }) => world.id === level.world.id && number === level.number,
  );
  if (!holder) return accept(subject);
  const place = `level ${level.number} of world ${level.world.id}`;
  return fault(fileName, 'level', `${place} is ${holder.id}; use that id to replace it, or a free number`);
}
