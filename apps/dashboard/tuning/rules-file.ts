import { parseJsonFile } from '#engines/core/json-file';
import type { TextFile } from '#engines/core/levels';
import type { RulesVersion } from '#protocol/catalog';
import { isRecord } from './rule-values';

/** An imported version travels to the editor in the page's address. */
export const MAX_RULES_FILE_BYTES = 12_000;

export function writeRulesFile(game: string, { version, note, publishedAt, rules }: RulesVersion): string {
  return `${JSON.stringify({ game, version, note, publishedAt, rules }, null, 2)}\n`;
}

/** Takes an exported version, an answer of `GET /rules/:game`, or bare rules. Throws with the reason. */
export function readRulesFile(game: string, file: TextFile): object {
  const parsed = parseJsonFile(file, 'invalid-file');
  if (!parsed.ok) throw new Error(parsed.detail);
  const { value } = parsed;
  if (!isRecord(value)) throw new Error(`${file.name} holds no rules: export a version to see the format.`);
  if (typeof value.game === 'string' && value.game.trim().toLowerCase() !== game) {
    throw new Error(`${file.name} holds the rules of ${value.game}, not of ${game}.`);
  }
  return isRecord(value.rules) ? value.rules : value;
}
