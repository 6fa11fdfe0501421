import type { Result } from '#engines/core/refusal';
import { INVALID_SAVE, readSaves, type ReadSaves } from '#engines/wordplay/saves/read';
import { filesOf } from '../catalog/read-levels.task';
import type { Task } from '../workers/task';

/** Parsing 20 MB would hold up every move. What comes back is small. */
export const readUploadedSaves: Task<string, Result<ReadSaves>> = {
  lane: 'compute',
  file: __filename,
  name: 'readUploadedSaves',
  run(upload) {
    const files = filesOf(upload, INVALID_SAVE);
    return files.ok ? readSaves(files.value) : files;
  },
};
