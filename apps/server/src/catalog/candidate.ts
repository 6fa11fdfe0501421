import type { Game, GameTypes, Published } from '#engines/core/game';
import { applyPatch } from '#engines/core/merge-patch';
import { check } from '#engines/core/refusal';
import { demand, ProblemError } from '../http/problem';

/** The rules that a merge patch would give, checked as for publishing. A rule set to null takes its default. */
export function candidateRules(game: Game, published: Published<GameTypes>, changes: object): object {
  const names = Object.keys(game.defaultRules);
  const stranger = Object.keys(changes).find((name) => !names.includes(name));
  if (stranger !== undefined) {
    const detail = `${game.title} has no rule called ${JSON.stringify(stranger.slice(0, 64))}. Its rules are ${names.join(', ')}.`;
    throw new ProblemError(400, 'invalid-rules', detail);
  }
  const patched = { ...game.defaultRules, ...(applyPatch(published.rules, changes) as object) };
  const rules = demand(check(game.schemas.rules, patched, 'invalid-rules'));
  const refusal = game.checkRules?.(rules, published.library);
  // Whatever its kind, it must not look like the 409 of a stale base version.
  if (refusal) throw new ProblemError(400, refusal.code, refusal.detail);
  return rules;
}
