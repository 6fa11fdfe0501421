import type { Published } from '#game/game';
import { reconcilePars, type Conflict, type Preference, type Reconciled, type RuleOutcome } from '#game/levels';
import { accept, refuse, type Refusal, type Result } from '#game/refusal';
import { findLevel, indexLevels, type Level, type Library } from './level';
import { gateOf, parOf, type Rules } from './rules';
import type { CollapseTypes } from './types';

type Current = Pick<Published<CollapseTypes>, 'rules' | 'library'>;

export function ruleDefaults({ worlds }: Library): Pick<Rules, 'unlockStars'> {
  return { unlockStars: Object.fromEntries(worlds.map(({ id, unlockStars }) => [id, unlockStars])) };
}

export function inForce(rules: Rules, { levels, withdrawn, worlds }: Library): Rules {
  return {
    ...rules,
    par: Object.fromEntries([...levels, ...withdrawn].map((level) => [level.id, parOf(level, rules)])),
    unlockStars: Object.fromEntries(worlds.map((world) => [world.id, gateOf(world, rules)])),
  };
}

export function differences(before: Level, after: Level): string[] {
  const differs = (read: (level: Level) => unknown): boolean =>
    JSON.stringify(read(before)) !== JSON.stringify(read(after));
  return [
    differs(({ boardHash }) => boardHash) && 'new board',
    differs(({ par }) => par) && `file's par from ${before.par} to ${after.par}`,
    differs(({ title }) => title) && 'new title',
    differs(({ hints }) => hints) && 'new hints',
    differs(({ world, number }) => [world.id, number]) && `moved to level ${after.number} of world ${after.world.id}`,
    differs(({ starsRequired }) => starsRequired) && 'new challenge setting',
    differs(({ world }) => [world.name, world.description, world.newMechanic]) && "world's name or description",
    differs(({ world }) => world.unlockStars) &&
      `world's gate from ${before.world.unlockStars} to ${after.world.unlockStars} stars`,
  ].filter((words) => words !== false);
}

export function reconcile(
  current: Current,
  incoming: readonly Level[],
  next: Library,
  prefer?: Preference,
): Result<Reconciled<CollapseTypes>> {
  const taken = refuseSharedPlace(next);
  if (taken) return taken;
  const [pars, gates] = [parsAfter(current, incoming, prefer), gatesAfter(current, incoming, prefer)];
  const rules = { ...current.rules, par: pars.values, unlockStars: gates.values };
  return accept({
    rules: pars.changed || gates.changed ? rules : null,
    conflicts: [...pars.conflicts, ...gates.conflicts],
    report: [...pars.report, ...gates.report, ...loweredLocks(current, { rules, library: next })],
  });
}

function parsAfter({ rules, library }: Current, incoming: readonly Level[], prefer?: Preference): RuleOutcome {
  const parred = (levels: readonly Level[]): { id: string; content: string; par: number }[] =>
    levels.map(({ id, boardHash, par }) => ({ id, content: boardHash, par }));
  return reconcilePars(rules.par, parred([...library.levels, ...library.withdrawn]), parred(incoming), prefer);
}

/** A gate that metadata.json changes replaces the rule's, unless a tuned one is preferred. */
function gatesAfter(
  { rules, library }: Current,
  incoming: readonly Level[],
  applies: Preference = 'file',
): RuleOutcome {
  const values = { ...rules.unlockStars };
  const conflicts: Conflict[] = [];
  let changed = false;
  for (const { id, unlockStars: file } of indexLevels(incoming).worlds) {
    const tuned = values[id];
    const old = library.worlds.find((world) => world.id === id)?.unlockStars;
    if (tuned === undefined || tuned === file || old === file) continue;
    const wasTuned = old !== undefined && tuned !== old;
    if (wasTuned) conflicts.push({ name: `Gate of World ${id}`, tuned, file, applies });
    if (wasTuned && applies === 'tuned') continue;
    values[id] = file;
    changed = true;
  }
  return { values, changed, conflicts, report: [] };
}

function loweredLocks(before: Current, after: Current): string[] {
  if (after.library.withdrawn.length <= before.library.withdrawn.length) return [];
  const gates = after.library.worlds.flatMap((world) => {
    const old = before.library.worlds.find(({ id }) => id === world.id);
    const gate = gateOf(world, after.rules);
    return old && gate === world.highestGate && gate < gateOf(old, before.rules) ? [[`World ${world.id}`, gate]] : [];
  });
  const challenges = after.library.levels.flatMap(({ id, starsRequired: needs }) =>
    needs !== null && needs < (findLevel(before.library, id)?.starsRequired ?? 0) ? [[id, needs]] : [],
  );
  return [...gates, ...challenges].map(
    ([name, stars]) => `${name} now opens at ${stars} stars: no more are left before it.`,
  );
}

/** A withdrawn level's place is free, so it may have been taken by the time that the level comes back. */
function refuseSharedPlace({ levels }: Library): Refusal | null {
  for (const [index, { id, world, number }] of levels.entries()) {
    const other = levels[index - 1];
    if (other?.world.id !== world.id || other.number !== number) continue;
    return refuse(
      'place-taken',
      `${other.id} and ${id} would both be level ${number} of world ${world.id}. Move or withdraw one first.`,
    );
  }
  return null;
}
