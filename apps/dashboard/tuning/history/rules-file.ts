import { isRecord, unquoted, warnOfKeys } from '#game/file-fields';
import { parseJsonFile } from '#game/json-file';
import type { TextFile } from '#game/levels';
import type { RulesVersion } from '#protocol/catalog';
import { withChanges } from '../rule-values';

/** An imported version travels to the editor in the page's address. */
export const MAX_RULES_FILE_BYTES = 12_000;

const EXPORTED = ['version', 'note', 'publishedAt', 'changes'];

export function writeRulesFile(game: string, { version, note, publishedAt, rules }: RulesVersion): string {
  return `${JSON.stringify({ game, version, note, publishedAt, rules }, null, 2)}\n`;
}

/**
 * The rules as a file would leave them. A whole version, as exported or as `GET /rules/:game` gives it, replaces them.
 * Anything less changes only the values that it names. Throws with the reason.
 */
export function readRulesFile(game: string, file: TextFile, current: object): { rules: object; warnings: string[] } {
  const parsed = parseJsonFile(file, 'invalid-file');
  if (!parsed.ok) throw new Error(parsed.detail);
  const { game: named, rules: wrapped, ...beside } = isRecord(parsed.value) ? parsed.value : {};
  if (typeof named === 'string' && named.trim().toLowerCase() !== game) {
    throw new Error(`${file.name} holds the rules of ${named}, not of ${game}.`);
  }

  const unknown = isRecord(wrapped) ? Object.keys(beside).filter((key) => !EXPORTED.includes(key)) : [];
  const given = new Map<string, unknown>();
  for (const [key, value] of Object.entries(isRecord(wrapped) ? wrapped : beside)) {
    const rule = Object.keys(current).find((name) => name.toLowerCase() === key.trim().toLowerCase());
    if (rule === undefined) unknown.push(key);
    else if (given.has(rule)) throw new Error(`${file.name} sets ${rule} twice, in two spellings. Keep one.`);
    else if (value !== null && isRecord(value) !== isRecord(current[rule as keyof object])) {
      throw new Error(
        `${file.name} holds no rules: its “${key}” is not in the rule’s form. Export a version to see it.`,
      );
    } else given.set(rule, withoutQuotes(value));
  }
  if (given.size === 0)
    throw new Error(`${file.name} holds no rules of this game: export a version to see the format.`);

  const values = Object.fromEntries(given);
  const whole = isRecord(wrapped) && 'version' in beside && given.size === Object.keys(current).length;
  const rules = whole ? values : withChanges(current, values);
  return { rules, warnings: warnOfKeys(file.name, unknown, 'the rules') };
}

function withoutQuotes(value: unknown): unknown {
  if (!isRecord(value)) return unquoted(value);
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, withoutQuotes(inner)]));
}
