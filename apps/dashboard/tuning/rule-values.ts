import { isRecord } from '#game/file-fields';
import { applyPatch } from '#game/merge-patch';
import { sentenceCase } from '@/ui/format';

export type Changes = Record<string, unknown>;
export type RulePath = readonly string[];

export interface RuleDifference {
  readonly path: RulePath;
  readonly before: unknown;
  readonly after: unknown;
}

function pathsIn(value: unknown): RulePath[] {
  if (!isRecord(value)) return [[]];
  return Object.entries(value).flatMap(([key, inner]) => pathsIn(inner).map((path) => [key, ...path]));
}

function valueAt(rules: unknown, path: RulePath): unknown {
  return path.reduce((value, key) => (isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined), rules);
}

/** Every single value of either set of rules, changed or not. A list counts as one value. */
export function ruleValues(before: object, after: object): RuleDifference[] {
  const paths = new Map([...pathsIn(before), ...pathsIn(after)].map((path) => [JSON.stringify(path), path]));
  return Array.from(paths.values(), (path) => ({ path, before: valueAt(before, path), after: valueAt(after, path) }));
}

export function differs({ before, after }: RuleDifference): boolean {
  return JSON.stringify(before) !== JSON.stringify(after);
}

export function withChanges(rules: object, changes: Changes): object {
  return applyPatch(rules, changes) as object;
}

/** The merge patch that sets one value; null removes it. */
export function changeAt(path: RulePath, value: unknown): Changes {
  return path.reduceRight((inner, key) => ({ [key]: inner }), value) as Changes;
}

/** Ids, such as a level's, stay as they are written. */
export function ruleName(path: RulePath): string {
  return path.map((key) => (/\d/.test(key) ? key : sentenceCase(key))).join(' · ');
}

export function ruleText(value: unknown): string {
  if (value === undefined) return '';
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** What was typed, as a value. Anything that is not JSON stays text, for the server to refuse with its reason. */
export function parseRuleText(text: string): unknown {
  if (text.trim() === '') return null;
  if (Number.isFinite(Number(text))) return Number(text);
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
