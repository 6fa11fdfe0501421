import { isDeepStrictEqual } from 'node:util';
import { isRecord } from '#engines/core/file-fields';
import type { Game } from '#engines/core/game';
import { applyPatch } from '#engines/core/merge-patch';
import type { RulesHistoryItem } from '#protocol/tuning';
import type { PublishedRules } from '../catalog/edition';

type Changes = RulesHistoryItem['inForce'];

/** What a version changed for players, whether its rules did or the levels that came with it. */
export function changesInForce(game: Game, published: PublishedRules, previous: PublishedRules | undefined): Changes {
  if (!previous) return [];
  const inForce = (rules: object, library: unknown): unknown => applyPatch(game.levels?.ruleDefaults?.(library), rules);
  return compare([], inForce(previous.rules, published.libraryBefore), inForce(published.rules, published.library));
}

/** A value that only one side has belongs to a level that came or went, which the level's change reports. */
function compare(rule: string[], before: unknown, after: unknown): Changes {
  if (!isRecord(before) || !isRecord(after)) return isDeepStrictEqual(before, after) ? [] : [{ rule, before, after }];
  const shared = Object.keys(after).filter((key) => Object.hasOwn(before, key));
  return shared.flatMap((key) => compare([...rule, key], before[key], after[key]));
}
