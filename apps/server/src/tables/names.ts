import { LIMITS } from '../settings/limits';
import { BadValue, shown } from './faults';
import { textOf } from './row';

const CONTROL = /[\p{Cc}\p{Cs}]/u;
/** How a database, a spreadsheet or a script writes that it has no value. `NA` or `None` could be a name. */
const NULLS = new Set(['NULL', 'null', '\\N', 'NaN', 'undefined', '#N/A']);
/** How a data frame writes the whole numbers of a column that has a gap. */
const WHOLE_AS_FLOAT = /^(0|[1-9]\d*)\.0$/;
const SHORTENED = /^\d[.,]\d+E\+\d\d$/;
/** Our downloads, like others, put an apostrophe before what a spreadsheet would run as a formula. */
const FORMULA_GUARD = /^'(?=[-=+@＝＋－＠])/;

function readName(cell: unknown): string | BadValue {
  if (typeof cell === 'number') {
    if (Math.abs(cell) <= Number.MAX_SAFE_INTEGER) return String(cell);
    return new BadValue(`${shown(cell)} is too large for a JSON number to hold exactly. Write it as a string.`);
  }
  const name = textOf(cell);
  if (name && typeof cell !== 'string') return new BadValue(`${shown(cell)} is neither text nor a number.`);
  if (name === '') return new BadValue('It is empty.');
  if (NULLS.has(name)) return new BadValue(`${shown(name)} stands for no value.`);
  if (name.length > LIMITS.reportedNameLength) {
    return new BadValue(`${shown(name)} is longer than ${LIMITS.reportedNameLength} characters.`);
  }
  return CONTROL.test(name)
    ? new BadValue(`${shown(name)} holds a control character.`)
    : name.replace(WHOLE_AS_FLOAT, '$1');
}

/** Of a player or an attempt. */
export function readId(cell: unknown): string | BadValue {
  const id = readName(cell);
  if (id instanceof BadValue || !SHORTENED.test(id)) return id;
  return new BadValue(`${shown(id)} is an id that a spreadsheet has rounded. Export the column as text.`);
}

export function readLevel(cell: unknown): string | BadValue {
  const name = readName(cell);
  if (name instanceof BadValue) return name;
  const level = name.replace(FORMULA_GUARD, '').replaceAll('\u00a0', ' ').normalize();
  // Levels become the keys of objects, and segments of addresses.
  const reserved = level in Object.prototype || level === '.' || level === '..';
  return reserved ? new BadValue(`${shown(level)} is reserved, and cannot name a level.`) : level;
}
