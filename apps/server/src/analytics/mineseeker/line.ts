import { createHash } from 'node:crypto';
import { MEASURES, type MeasureName } from './tables';

// A line is a match's measures, then a hash of each player, in base64. Every field is a multiple of three bytes, so
// lines that are joined end to end decode as one.
const MEASURE_BYTES = 3;
/** Enough to count players by: two of a million collide about once in 500 stores. */
const PLAYER_BYTES = 6;
const PLAYERS_AT = MEASURES.length * MEASURE_BYTES;
const LINE_BYTES = PLAYERS_AT + 2 * PLAYER_BYTES;

export function packLine(measures: Record<MeasureName, number>, playerIds: readonly string[]): string {
  const line = Buffer.alloc(LINE_BYTES);
  MEASURES.forEach((name, index) => line.writeIntLE(measures[name], index * MEASURE_BYTES, MEASURE_BYTES));
  playerIds.forEach((id, seat) => {
    const hash = createHash('sha1').update(id).digest();
    hash.copy(line, PLAYERS_AT + seat * PLAYER_BYTES, 0, PLAYER_BYTES);
  });
  return line.toString('base64');
}

export const countLines = (lines: Buffer): number => lines.length / LINE_BYTES;

/** Several times faster than `readIntLE`, which checks its arguments. */
function read24(bytes: Buffer, at: number): number {
  return (((bytes[at] ?? 0) << 8) | ((bytes[at + 1] ?? 0) << 16) | ((bytes[at + 2] ?? 0) << 24)) >> 8;
}

export function unpackMeasure(lines: Buffer, name: MeasureName): Int32Array {
  const offset = MEASURES.indexOf(name) * MEASURE_BYTES;
  const values = new Int32Array(countLines(lines));
  for (let line = 0; line < values.length; line++) values[line] = read24(lines, line * LINE_BYTES + offset);
  return values;
}

export function unpackPlayers(lines: Buffer): Float64Array {
  const hashes = new Float64Array(2 * countLines(lines));
  for (let index = 0; index < hashes.length; index++) {
    const at = (index >> 1) * LINE_BYTES + PLAYERS_AT + (index & 1) * PLAYER_BYTES;
    hashes[index] = read24(lines, at) * 2 ** 24 + read24(lines, at + 3);
  }
  return hashes;
}
