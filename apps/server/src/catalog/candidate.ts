import { isRecord } from '#game/file-fields';
import type { Game, GameTypes, Published } from '#game/game';
import { levelIdOf } from '#game/levels';
import { applyPatch } from '#game/merge-patch';
import { check } from '#game/refusal';
import { checkRules } from '#game/rules';
import { CodedError, demand } from '../errors';
import type { GameCatalog } from './game-catalog';
import { ruleDefaults } from './in-force';

/** The rules that a merge patch would give, checked as for publishing. A rule set to null takes its default. */
export function candidateRules(
  game: Game,
  published: Published<GameTypes>,
  changes: object,
  { designer } = { designer: true },
): object {
  const names = Object.keys(game.defaultRules);
  const stranger = Object.keys(changes).find((name) => !names.includes(name));
  if (stranger !== undefined) {
    const detail = `${game.title} has no rule called ${JSON.stringify(stranger.slice(0, 64))}. Its rules are ${names.join(', ')}.`;
    throw new CodedError('invalid', 'invalid-rules', detail);
  }
  const patched = {
    ...game.defaultRules,
    ...(applyPatch(published.rules, respelled(game, published, changes)) as object),
  };
  const rules = demand(check(game.schemas.rules, patched, 'invalid-rules'));
  const refusal = checkRules(game, rules, published.library, published.rules);
  // Whatever its kind, it must not look like the 409 of a stale base version.
  if (refusal)
    throw new CodedError('invalid', refusal.code, (designer ? undefined : refusal.publicDetail) ?? refusal.detail);
  return rules;
}

/** A change is worked out against one version, and applies to no other. */
export function refuseStaleBase({ rulesVersion, history }: GameCatalog, baseVersion: number): void {
  if (rulesVersion === baseVersion) return;
  const detail = history[baseVersion - 1]?.arm
    ? `Version ${baseVersion} is an experiment's arm, which nothing can be built on. The rules are at version ${rulesVersion}.`
    : `The rules are at version ${rulesVersion}, not ${baseVersion}. Look at what changed, then try again.`;
  throw new CodedError('conflict', 'stale-base-version', detail);
}

/** In a rule that is set level by level, an id may be spelled as a level file may spell it. */
export function respelled(game: Game, { library }: Published<GameTypes>, changes: object): object {
  const byLevel = ruleDefaults(game, library);
  return Object.fromEntries(
    Object.entries(changes).map(([rule, values]: [string, unknown]) => {
      if (!Object.hasOwn(byLevel, rule) || !isRecord(values)) return [rule, values];
      const byId = new Map<string, unknown>();
      for (const [given, value] of Object.entries(values)) {
        const id = levelIdOf(game, given);
        if (byId.has(id))
          throw new CodedError('invalid', 'invalid-rules', `${rule}.${id}: is set twice, in two spellings.`);
        byId.set(id, value);
      }
      return [rule, Object.fromEntries(byId)];
    }),
  );
}
