import type { ReadOptions, ResultField } from '#protocol/results';
import { LIMITS } from '../settings/limits';
import { BadValue, shown } from './faults';
import { readId, readLevel } from './names';
import { decimalMarks, parseNumber } from './numbers';
import type { ReportedResult } from './result';
import { textOf } from './row';
import { dateOrders, fromEpoch, parseDate } from './times';

type Reader<Value> = (cell: unknown) => Value | BadValue;
export type ValueReaders = { [Field in ResultField]: Reader<ReportedResult[Field]> } & { par: Reader<number | null> };

const EARLIEST = Date.UTC(1990, 0);
const YEAR = 366 * 24 * 60 * 60 * 1000;

const NOTHING = /^(?:|null|\(null\)|\\N|#?n\/a|na|<na>|nan|nat|none|nil|undefined|[-–—])$/i;
/** The second line of each is how spreadsheets in other languages save a truth value. */
const WON = new RegExp(
  '^(?:true|t|1(?:[.,]0+)?|yes|y|win|won|victory|success|succeeded|solved|completed?|pass(?:ed)?|clear(?:ed)?' +
    '|wahr|vrai|verdadero|verdadeiro|vero|waar)$',
  'i',
);
const LOST = new RegExp(
  '^(?:false|f|0(?:[.,]0+)?|no|n|loss|lose|lost|defeat|fail(?:ed|ure)?|unsolved|incomplete|quit|abandoned' +
    '|falsch|faux|falso|onwaar)$',
  'i',
);
const DURATION = /^(\d+):([0-5]\d):([0-5]\d)(?:[.,](\d+))?$/;

function optional<Value>(read: Reader<Value>): Reader<Value | null> {
  return (cell) => (NOTHING.test(textOf(cell)) ? null : read(cell));
}

function readWon(cell: unknown): boolean | BadValue {
  const text = textOf(cell);
  if (WON.test(text)) return true;
  if (LOST.test(text)) return false;
  const fault = text ? `${shown(text)} is neither a win nor a loss.` : 'It is empty.';
  return new BadValue(`${fault} Write true or false, 1 or 0, yes or no, or win or loss.`);
}

/** A reader for each field of one file or post. They throw an `Ambiguity`. JSON has no `delimiter`. */
export function valueReaders({ dateOrder, decimal }: ReadOptions, delimiter: string | null): ValueReaders {
  const orders = dateOrders(dateOrder);
  const marks = decimalMarks(decimal);
  const latest = Date.now() + YEAR;
  // Where the comma is the decimal mark, files have another delimiter.
  const usualMark = delimiter === null || delimiter === ',' ? 'point' : undefined;
  const number = (cell: unknown, usual?: 'point'): number =>
    typeof cell === 'number' ? cell : parseNumber(textOf(cell), marks, usual);

  function whole(least: number): Reader<number> {
    return (cell) => {
      const count = number(cell);
      if (Number.isInteger(count) && count >= least && count <= LIMITS.reportedMoves) return Math.abs(count);
      return new BadValue(`${shown(cell)} is not a whole number from ${least} to ${LIMITS.reportedMoves}.`);
    };
  }

  function readSeconds(cell: unknown): number | BadValue {
    const clock = DURATION.exec(textOf(cell));
    const seconds = clock
      ? Number(`${Number(clock[1]) * 3600 + Number(clock[2]) * 60 + Number(clock[3])}.${clock[4] ?? 0}`)
      : number(cell, usualMark);
    if (seconds >= 0 && seconds <= LIMITS.reportedSeconds) return Math.abs(seconds);
    return new BadValue(
      `${shown(cell)} is not a number of seconds from 0 to ${LIMITS.reportedSeconds}, nor like 0:01:23.`,
    );
  }

  function readTime(cell: unknown): number | BadValue {
    const time = parseDate(textOf(cell), orders) ?? fromEpoch(number(cell, 'point'));
    if (time >= EARLIEST && time <= latest) return time;
    if (time < EARLIEST)
      return new BadValue(
        `${shown(cell)} is before 1990. Give the date and time of the attempt, not a duration or a spreadsheet's day number.`,
      );
    if (time > latest) return new BadValue(`${shown(cell)} is more than a year from now.`);
    return new BadValue(`${shown(cell)} is not a time. Write it as 2026-03-04T10:00:00+01:00, or as an epoch number.`);
  }

  return {
    player: readId,
    level: readLevel,
    won: readWon,
    time: optional(readTime),
    moves: optional(whole(0)),
    seconds: optional(readSeconds),
    id: optional(readId),
    par: optional(whole(1)),
  };
}
