import { sql, type SelectQueryBuilder } from 'kysely';
import { share } from '#analytics/index';
import { indexLevels } from '#engines/collapse/level';
import { gateOf, type Rules } from '#engines/collapse/rules';
import type { Measure } from '#protocol/figures';
import { within } from '../../analytics/filter';
import type { SliceScope } from '../../analytics/slice';
import { decodeResult, type Result } from './result';
import type { CollapseCard, CollapseInquiry, CollapseTables } from './tables';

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
 * attempts, up to the filter's end.
 */
export function cohort({
  db,
  filter: { population, to, from = 0, rulesVersion },
}: Pick<SliceScope<CollapseTables>, 'db' | 'filter'>): SelectQueryBuilder<CollapseTables, 'collapse_attempts', object> {
  return db
    .selectFrom('collapse_attempts')
    .where(within({ population, to }))
    .groupBy('player_id')
    .having(sql<boolean>`min(started_at) >= ${from}`)
    .$if(rulesVersion !== undefined, (all) => all.having(sql<boolean>`min(rules_version) = ${rulesVersion}`));
}

/** The results of each player in the cohort. */
export function careers(inquiry: CollapseInquiry): Promise<Result[][]> {
  return resultsOf(cohort(inquiry));
}

/** The results of each player's attempts within the filter. */
export function resultsByPlayer({ db, filter }: CollapseInquiry): Promise<Result[][]> {
  return resultsOf(db.selectFrom('collapse_attempts').where(within(filter)).groupBy('player_id'));
}

async function resultsOf(players: ReturnType<typeof cohort>): Promise<Result[][]> {
  const rows = await players
    .orderBy('player_id')
    .select(sql<string>`string_agg(result, ',')`.as('results'))
    .execute();

  // Few results are distinct, so equal ones share an object.
  const known = new Map<string, Result>();
  const read = (text: string): Result => {
    const result = known.get(text) ?? decodeResult(text);
    known.set(text, result);
    return result;
  };
  return rows.map(({ results }) => results.split(',').map(read));
}

/** What a player has towards a gate. */
export interface Approach {
  readonly stars: number;
  readonly solved: number;
}

/** One for each player who is on the way to the gate. */
export function approaches(players: readonly Result[][], gate: Gate, starsOf: (result: Result) => number): Approach[] {
  return players.flatMap((results) => {
    if (!results.some(({ world }) => world === gate.lastWorld)) return [];
    const byLevel = new Map<string, number>();
    for (const result of results) {
      if (result.moves === null || result.world < gate.firstWorld || result.world > gate.lastWorld) continue;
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
