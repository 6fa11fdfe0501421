import { z } from 'zod';
import type { GameTypes } from '#engines/core/game';
import { parseJsonFile } from '#engines/core/json-file';
import type { ReadLevels, TextFile } from '#engines/core/levels';
import { accept, check, refuse, type Result } from '#engines/core/refusal';
import { gameNamed } from '../play/games';
import type { Task } from '../workers/task';

const MAX_FILES = 2000;
const FOLDER_UPLOAD = /^\s*\{\s*"files"\s*:/;
const folder = z.object({
  files: z
    .array(z.object({ name: z.string().max(300), text: z.string() }))
    .min(1)
    .max(MAX_FILES),
});

/** An upload is one file, or `{"files": [{name, text}]}`. `code` is for a malformed list. */
export function filesOf(upload: string, code: string): Result<TextFile[]> {
  const file = { name: 'the upload', text: upload };
  if (!FOLDER_UPLOAD.test(upload)) return accept([file]);
  const parsed = parseJsonFile(file, code);
  const checked = parsed.ok ? check(folder, parsed.value, code) : parsed;
  return checked.ok ? accept(checked.value.files) : checked;
}

interface Upload {
  readonly game: string;
  /** One level file, or `{"files": [{name, text}]}`. */
  readonly upload: string;
  readonly published: readonly GameTypes['level'][];
}

export const readLevels: Task<Upload, Result<ReadLevels<GameTypes>>> & {
  run(input: Upload): Result<ReadLevels<GameTypes>>;
} = {
  lane: 'compute',
  file: __filename,
  name: 'readLevels',
  run({ game: id, upload, published }: Upload) {
    const game = gameNamed(id);
    if (!game.levels) return refuse('no-levels', `${game.title} has no levels.`, 'missing');
    const files = filesOf(upload, 'invalid-level');
    return files.ok ? game.levels.read(files.value, published) : files;
  },
};
