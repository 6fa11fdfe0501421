import { isDeepStrictEqual } from 'node:util';
import { isRecord } from '#game/file-fields';
import type { Game, GameTypes, Published } from '#game/game';
import { everyPar, tunedPars } from '#game/rules';
import type { ChangedValue } from '#protocol/catalog';

/** What the levels give where the rules set nothing. */
export function ruleDefaults(game: Game, library: unknown): Record<string, unknown> {
  return { ...everyPar(game, library), ...game.levels?.ruleDefaults?.(library) };
}

/** What changed for players, whether the rules did it or the levels. */
export function changesInForce(game: Game, before: Published<GameTypes>, after: Published<GameTypes>): ChangedValue[] {
  if (game.reported) return changedPars(game, before.rules, after.rules);
  const inForce = ({ rules, library }: Published<GameTypes>): object =>
    game.levels?.inForce?.(rules, library) ?? { ...rules, ...everyPar(game, library, rules) };
  return compare([], inForce(before), inForce(after));
}

/** A reported game's pars are in its rules alone. Null is no par. */
function changedPars(game: Game, before: object, after: object): ChangedValue[] {
  const [rule = '', was, is] = [game.par?.rule, tunedPars(game, before), tunedPars(game, after)];
  return [...new Set([...was.keys(), ...is.keys()])].flatMap((level) =>
    compare([rule, level], was.get(level) ?? null, is.get(level) ?? null),
  );
}

/** A value that only one side has belongs to a level that is new. */
function compare(rule: string[], before: unknown, after: unknown): ChangedValue[] {
  if (!isRecord(before) || !isRecord(after)) return isDeepStrictEqual(before, after) ? [] : [{ rule, before, after }];
  const shared = Object.keys(after).filter((key) => Object.hasOwn(before, key));
  return shared.flatMap((key) => compare([...rule, key], before[key], after[key]));
}
