import { z } from 'zod';
import { UNNAMED_FILE } from '#game/editing';
import { extraKeys, isRecord, warnOfKeys } from '#game/file-fields';
import type { Game, GameTypes } from '#game/game';
import { parseJsonWrapper } from '#game/json-file';
import type { ReadLevels, TextFile } from '#game/levels';
import { accept, check, refuse, type Refusal, type Result } from '#game/refusal';
import { describeThrow } from '../loader/load-error';
import { gameNamed, sourceOf } from '../runtime/games';

const MAX_FILES = 2000;
/** Spares a second parse to the many uploads that cannot be a list. */
const FILES_KEY = /"files"\s*:/;
const folder = z.object({
  files: z
    .array(z.object({ name: z.string().max(300), text: z.string() }))
    .min(1)
    .max(MAX_FILES),
});

/** An upload is one file, or `{"files": [{name, text}]}`. `code` is for a malformed list. */
export function openUpload(upload: string, code: string): Result<{ files: TextFile[]; warnings: string[] }> {
  const file = { name: UNNAMED_FILE, text: upload };
  const alone = accept({ files: [file], warnings: [] });
  if (!FILES_KEY.test(upload)) return alone;
  const parsed = parseJsonWrapper(file, code);
  if (!parsed.ok) return parsed;
  if (!isRecord(parsed.value) || !('files' in parsed.value)) return alone;
  const checked = check(folder, parsed.value, code);
  if (!checked.ok) return checked;
  const warnings = warnOfKeys(file.name, extraKeys(parsed.value, checked.value), 'a list of files');
  return accept({ files: checked.value.files, warnings });
}

export interface Upload {
  readonly game: string;
  /** One level file, or `{"files": [{name, text}]}`. */
  readonly upload: string;
  readonly published: readonly GameTypes['level'][];
  readonly afresh?: boolean;
}

export function readLevels({ game: id, upload, published, afresh }: Upload): Result<ReadLevels<GameTypes>> {
  const game = gameNamed(id);
  if (!game.levels) return noLevels(game);
  const opened = openUpload(upload, 'invalid-level');
  if (!opened.ok) return opened;
  const read = readFiles(game, opened.value.files, published, afresh);
  return read.ok ? accept({ ...read.value, report: [...read.value.report, ...opened.value.warnings] }) : read;
}

function noLevels({ title }: Game): Refusal {
  return refuse('no-levels', `${title} has no levels.`, 'missing');
}

/** A studio's code that throws here has often met a level that its schema should have refused, so both are named. */
export function readFiles(
  game: Game,
  files: readonly TextFile[],
  published: Upload['published'],
  afresh = false,
): Result<ReadLevels<GameTypes>> {
  let reading = 'the levels';
  const noteLevel = (id: string): true => {
    reading = `level ${id}`;
    return true;
  };
  try {
    return game.levels?.read(files, published, { solves: noteLevel, afresh }) ?? noLevels(game);
  } catch (error) {
    if (!sourceOf(game)) throw error;
    return refuse('invalid-level', `The game threw while checking ${reading}. ${describeThrow(error)}`, 'invalid');
  }
}
