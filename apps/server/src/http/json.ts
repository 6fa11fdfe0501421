import { LIMITS } from './limits';
import { ProblemError } from './problem';

/** Parses a body or a frame. */
export function parseJson(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text.trim());
  } catch (error) {
    throw new ProblemError(400, 'malformed-json', `This is not valid JSON: ${(error as SyntaxError).message}`);
  }
  if (text.length > 2 * LIMITS.jsonDepth && deeperThan(LIMITS.jsonDepth, value)) {
    throw new ProblemError(400, 'too-deep', `JSON may be nested ${LIMITS.jsonDepth} levels deep at most.`);
  }
  return value;
}

function deeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => deeperThan(levels - 1, inner));
}
