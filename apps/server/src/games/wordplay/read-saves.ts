import { INVALID_SAVE, readSaves, type ReadSaves } from '#engines/wordplay/saves/read';
import { accept, type Result } from '#game/refusal';
import { openUpload } from '../../catalog/read-levels';

/** Parsing 20 MB would hold up every move. What comes back is small. */
export function readUploadedSaves(upload: string): Result<ReadSaves> {
  const opened = openUpload(upload, INVALID_SAVE);
  if (!opened.ok) return opened;
  const read = readSaves(opened.value.files);
  return read.ok ? accept({ ...read.value, report: [...read.value.report, ...opened.value.warnings] }) : read;
}
