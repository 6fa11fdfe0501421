import { isRecord } from '../file-fields';
import { sameJson } from '../kit/change';

/** Two lines for each of the expected fields that `actual` does not have so. What is no object is compared whole. */
export function differences(actual: unknown, expected: unknown): string[] {
  if (!isRecord(actual) || !isRecord(expected)) return difference(actual, expected, '');
  return Object.entries(expected).flatMap(([name, value]) => difference(actual[name], value, ` ${name}`));
}

function difference(actual: unknown, expected: unknown, name: string): string[] {
  if (sameJson(actual, expected)) return [];
  return [`  expected${name}: ${JSON.stringify(expected)}`, `    actual${name}: ${JSON.stringify(actual)}`];
}

/** The path at which `shown` holds the secret, or a part that is enough to know it by. Null if it does not. */
export function findSecret(shown: unknown, secret: unknown, path: string): string | null {
  if (reveals(shown, secret)) return path;
  if (typeof shown !== 'object' || shown === null) return null;
  for (const [key, part] of Object.entries(shown)) {
    const found = findSecret(part, secret, Array.isArray(shown) ? `${path}[${key}]` : `${path}.${key}`);
    if (found) return found;
  }
  return null;
}

/** A list is known in any order, or by any text or object in it. A lone number would be found by accident. */
function reveals(shown: unknown, secret: unknown): boolean {
  if (!Array.isArray(secret)) return sameJson(shown, secret);
  if (secret.some((item) => typeof item !== 'number' && !isBlank(item) && reveals(shown, item))) return true;
  return Array.isArray(shown) && sameJson(shown.toSorted(), secret.toSorted());
}

/** Whether a value is too bare for anyone to tell that it has leaked. */
export function isBlank(value: unknown): boolean {
  if (typeof value === 'object') return Object.keys(value ?? {}).length === 0;
  return value === undefined || value === '' || typeof value === 'boolean';
}
