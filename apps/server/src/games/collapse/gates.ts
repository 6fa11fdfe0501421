import { sql } from 'kysely';
import { share } from '#analytics/index';
import { indexLevels } from '#engines/collapse/level';
import { gateOf, type Rules } from '#engines/collapse/rules';
import type { CollapseCard } from '#engines/collapse/statistics';
import type { CollapseTypes } from '#engines/collapse/types';
import type { Comparison, Measure } from '#protocol/figures';
import { countWhere } from '../../analytics/aggregates';
import type { CounterTables } from '../../analytics/counters/counters';
import { within } from '../../analytics/filter';
import {
  readResults,
  resultsByPlayer,
  resultsWithin,
  type ParResult,
  type ParTables,
  type ResultRows,
} from '../../analytics/par/results';
import { asAwarded, scorer, type Scorer } from '../../analytics/par/scorer';
import type { PartPreview } from '../../analytics/part';
import type { QueryContext } from '../../analytics/question';
import type { SliceScope } from '../../analytics/slice';

export type CollapseContext = QueryContext<ParTables & CounterTables, CollapseTypes, CollapseCard>;

/** A lock that stars open: a world's, or a challenge level's. */
export interface Gate {
  readonly key: string;
  readonly name: string;
  readonly needs: number;
  /** The worlds whose stars count. Whoever has played the last of them is on the way to the gate. */
  readonly firstWorld: number;
  readonly lastWorld: number;
  /** A challenge level's own stars come only after its gate. */
  readonly level?: string;
}

export function gatesOf(cards: readonly CollapseCard[], rules: Rules): Gate[] {
  const { levels, worlds } = indexLevels(cards.map(({ content }) => content));
  return worlds.flatMap((world, index) => {
    const before = worlds[index - 1];
    const entry = { key: `gate:${world.id}`, name: `World ${world.id}`, needs: gateOf(world, rules), firstWorld: 0 };
    const challenges = levels.flatMap(({ id, title, starsRequired: needs, world: { id: own } }) =>
      own === world.id && needs !== null
        ? { key: `gate:${id}`, name: `${title} (${id})`, needs, firstWorld: own, lastWorld: own, level: id }
        : [],
    );
    return before ? [{ ...entry, lastWorld: before.id }, ...challenges] : challenges;
  });
}

/**
 * A group for each player who began within the filter. Stars add up over a whole career, so it holds all of their
 * attempts, up to the filter's end. One who was in an arm that is left out is left out whole.
 */
export function cohort(scope: Pick<SliceScope<ParTables>, 'db' | 'game' | 'filter'>): ResultRows {
  const { population, to, from = 0, rulesVersion, without = [] } = scope.filter;
  return resultsWithin({ ...scope, filter: { population, to } })
    .groupBy('player_id')
    .having(sql<boolean>`min(started_at) >= ${from}`)
    .$if(without.length > 0, (all) => all.having(countWhere(sql`not ${within({ without })}`), '=', 0))
    .$if(rulesVersion !== undefined, (all) => all.having(sql<boolean>`min(rules_version) = ${rulesVersion}`));
}

/** The results of each player in the cohort. */
export function careers(context: CollapseContext): Promise<ParResult[][]> {
  const { from, rulesVersion, without } = context.filter;
  return (from ?? rulesVersion ?? without?.[0]) === undefined ? resultsByPlayer(context) : readResults(cohort(context));
}

/** What a player has towards a gate. */
export interface Approach {
  readonly stars: number;
  readonly solved: number;
}

/** One for each player who is on the way to the gate. */
export function approaches(players: readonly ParResult[][], gate: Gate, starsOf: Scorer): Approach[] {
  return players.flatMap((results) => {
    if (!results.some(({ group }) => group === gate.lastWorld)) return [];
    const byLevel = new Map<string, number>();
    for (const result of results) {
      if (result.moves === null || result.group < gate.firstWorld || result.group > gate.lastWorld) continue;
      if (result.level !== gate.level)
        byLevel.set(result.level, Math.max(byLevel.get(result.level) ?? 0, starsOf(result)));
    }
    let stars = 0;
    for (const earned of byLevel.values()) stars += earned;
    return { stars, solved: byLevel.size };
  });
}

export function heldShare(coming: readonly Approach[], { needs }: Gate): Measure {
  return share(coming.filter(({ stars }) => stars < needs).length, coming.length);
}

const ASSUMPTION =
  'Stars are exact. The share held at a gate assumes that everyone plays the same attempts, though a player who is held would try again, and one who is let through might stop sooner.';

/** The gates whose own number changes come first. */
export async function previewGates(context: CollapseContext, candidate: Rules): Promise<PartPreview> {
  const players = await careers(context);
  const held = (gate: Gate, rules: Rules): Measure =>
    heldShare(approaches(players, gate, scorer(context, rules)), gate);
  const [figures, minorFigures]: [Comparison[], Comparison[]] = [[], []];
  const next = gatesOf(context.levels, candidate);
  for (const [index, gate] of gatesOf(context.levels, context.rules).entries()) {
    const changed = next[index] ?? gate;
    if (gate.needs === 0 && changed.needs === 0) continue;
    const named = { key: gate.key, label: `Held at ${gate.name}`, unit: 'share', of: 'players', exact: false } as const;
    const comparison = { ...named, before: held(gate, context.rules), after: held(changed, candidate) };
    (gate.needs === changed.needs ? minorFigures : figures).push(comparison);
  }
  return { figures, minorFigures, assumption: figures.length + minorFigures.length > 0 ? ASSUMPTION : undefined };
}

export async function observeGates(context: CollapseContext): Promise<Record<string, Measure>> {
  const players = await careers(context);
  const gates = gatesOf(context.levels, context.rules);
  return Object.fromEntries(gates.map((gate) => [gate.key, heldShare(approaches(players, gate, asAwarded), gate)]));
}
