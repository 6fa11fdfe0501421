import type { TextFile } from './levels';
import { accept, refuse, type Result } from './refusal';

/** Several times what the largest real file holds. Parsing far more would take seconds, and gigabytes. */
const MAX_JSON_CONTAINERS = 1_000_000;
const MAX_JSON_VALUES = 5_000_000;

/** Counts brackets and commas, those in strings too, which is near enough for a limit. */
function isCrowded(text: string): boolean {
  const exceeds = (limit: number, ...marks: string[]): boolean => {
    let count = 0;
    for (const mark of marks) {
      for (let at = text.indexOf(mark); at >= 0 && count <= limit; at = text.indexOf(mark, at + 1)) count++;
    }
    return count > limit;
  };
  return exceeds(MAX_JSON_CONTAINERS, '{', '[') || exceeds(MAX_JSON_VALUES, ',');
}

/** Parses JSON as editors save it, with or without a byte order mark. */
export function parseJsonFile({ name, text }: TextFile, code: string): Result<unknown> {
  if (isCrowded(text)) {
    const limits = `${MAX_JSON_CONTAINERS} lists and objects, or ${MAX_JSON_VALUES} values`;
    return refuse(code, `${name} holds more than ${limits}. Split it into smaller files.`, 'invalid');
  }
  try {
    return accept(JSON.parse(text.trim()));
  } catch (error) {
    return refuse(code, `${name} is not valid JSON: ${(error as SyntaxError).message}`, 'invalid');
  }
}
