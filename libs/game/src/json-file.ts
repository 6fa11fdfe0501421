import { printParseErrorCode, visit } from 'jsonc-parser';
import { quote } from './issue-words';
import type { TextFile } from './levels';
import { accept, refuse, type Result } from './refusal';

/** Several times what the largest real file holds. Parsing far more would take seconds, and gigabytes. */
const MAX_JSON_CONTAINERS = 1_000_000;
const MAX_JSON_VALUES = 5_000_000;
/** The parser that knows lines takes some 50 bytes for each. */
const MAX_ESCAPES = 10_000_000;
const MAX_JSON_DEPTH = 100;

const SYNTAX_FAULTS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  PropertyNameExpected: 'a key in double quotes is missing, or a comma is left over',
  ValueExpected: 'a value is missing, or a comma is left over',
  ColonExpected: 'a colon is missing',
  CommaExpected: 'a comma is missing',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'more follows the end',
  InvalidCommentToken: 'comments are not allowed',
  UnexpectedEndOfString: 'a closing quote is missing',
  InvalidEscapeCharacter: 'a backslash must be written twice',
  InvalidCharacter: 'text holds a tab or a control character',
};

/** Counts marks, those in strings too, which is near enough for a limit. */
function exceeds(text: string, limit: number, ...marks: string[]): boolean {
  let count = 0;
  for (const mark of marks) {
    for (let at = text.indexOf(mark); at >= 0 && count <= limit; at = text.indexOf(mark, at + 1)) count++;
  }
  return count > limit;
}

function crowdFault(text: string): string | null {
  if (!exceeds(text, MAX_JSON_CONTAINERS, '{', '[') && !exceeds(text, MAX_JSON_VALUES, ',')) return null;
  const limits = `${MAX_JSON_CONTAINERS} lists and objects, or ${MAX_JSON_VALUES} values`;
  return `holds more than ${limits}. Split it into smaller files.`;
}

class Fault extends Error {}

/** The first fault in syntax, repeated key or excess of depth, worded to follow a file's name; else null. */
export function jsonFault(text: string): string | null {
  const start = text.length - text.trimStart().length;
  const json = text.trim();
  if (json === '') return 'is not valid JSON: it is empty.';
  if (exceeds(json, MAX_ESCAPES, '\\'))
    return `holds more than ${MAX_ESCAPES} backslashes. Split it into smaller files.`;
  const place = (offset: number): string => {
    const before = text.slice(0, start + offset);
    let line = 1;
    for (const breaks = /\r\n?|\n/g; breaks.test(before);) line++;
    return `line ${line}, column ${before.length - Math.max(before.lastIndexOf('\n'), before.lastIndexOf('\r'))}`;
  };
  // For each object or list that is open, where its keys stand.
  const open: Map<string, number>[] = [];
  const enter = (offset: number): void => {
    if (open.push(new Map()) <= MAX_JSON_DEPTH) return;
    throw new Fault(`is nested more than ${MAX_JSON_DEPTH} deep at ${place(offset)}.`);
  };
  const leave = (): void => void open.pop();
  const onObjectProperty = (key: string, offset: number): void => {
    const first = open.at(-1)?.get(key);
    if (first !== undefined) {
      throw new Fault(`has the key ${quote(key)} twice: at ${place(first)} and at ${place(offset)}. Keep one.`);
    }
    open.at(-1)?.set(key, offset);
  };
  const onError = (error: Parameters<typeof printParseErrorCode>[0], offset: number, length: number): void => {
    // UTF-16 without a mark passes for UTF-8 that is full of NULs.
    if (json.slice(0, 2).includes('\0')) throw new Fault('is not UTF-8 text. Save it as UTF-8, and try again.');
    const cause = SYNTAX_FAULTS[printParseErrorCode(error)];
    const stranger = `${quote(json.slice(offset, offset + length))} cannot stand here`;
    throw new Fault(`is not valid JSON: at ${place(offset)}, ${cause ?? stranger}.`);
  };
  try {
    const nesting = { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave };
    visit(json, { ...nesting, onObjectProperty, onError }, { disallowComments: true });
    return null;
  } catch (error) {
    if (error instanceof Fault) return error.message;
    throw error;
  }
}

/** Parses JSON as editors save it, with or without a byte order mark. A refusal names the line. */
export function parseJsonFile({ name, text }: TextFile, code: string): Result<unknown> {
  const fault = crowdFault(text) ?? jsonFault(text);
  return fault ? refuse(code, `${name} ${fault}`, 'invalid') : accept(JSON.parse(text.trim()));
}

/** For the JSON in which a program wraps whole files. Looking in that for repeated keys would take seconds. */
export function parseJsonWrapper(file: TextFile, code: string): Result<unknown> {
  try {
    if (!crowdFault(file.text)) return accept(JSON.parse(file.text.trim()));
  } catch {
    // Worded below.
  }
  return parseJsonFile(file, code);
}
