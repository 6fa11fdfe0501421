import { sql } from 'kysely';
import { share } from '#analytics/index';
import { indexLevels } from '#engines/collapse/level';
import { gateOf, type Rules } from '#engines/collapse/rules';
import type { Measure } from '#protocol/figures';
import { within } from '../filter';
import type { CollapseCard, CollapseInquiry } from './tables';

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

/** A player's best on one board. Few are distinct, so equal ones are one object. */
export interface Best {
  readonly level: string;
  readonly board: string;
  readonly world: number;
  readonly par: number;
  /** Null while unsolved. */
  readonly moves: number | null;
  /** As awarded at the time. */
  readonly stars: number;
}

/**
 * Each player's bests, for those who began within the filter. Stars add up over a whole career, so all of their
 * attempts count, up to the filter's end.
 */
export async function careers({ db, filter }: CollapseInquiry): Promise<Best[][]> {
  const { population, to, from = 0, rulesVersion } = filter;
  const bests = db
    .selectFrom('collapse_attempts')
    .select(({ fn }) => [
      'player_id',
      fn.min('started_at').as('began'),
      fn.min('rules_version').as('version'),
      sql<string>`level || ' ' || board || ' ' || max(world) || ' ' || max(par) || ' ' || coalesce(min(moves), 0) || ' ' || max(stars)`.as(
        'best',
      ),
    ])
    .where(within({ population, to }))
    .groupBy(['player_id', 'level', 'board']);
  const rows = await db
    .selectFrom(bests.as('bests'))
    .select(sql<string>`string_agg(best, ',')`.as('bests'))
    .groupBy('player_id')
    .having(sql<boolean>`min(began) >= ${from}`)
    .$if(rulesVersion !== undefined, (all) => all.having(sql<boolean>`min(version) = ${rulesVersion}`))
    .execute();

  const known = new Map<string, Best>();
  const read = (text: string): Best => {
    const [level = '', board = '', ...numbers] = text.split(' ');
    const [world = 0, par = 0, moves = 0, stars = 0] = numbers.map(Number);
    const best = { level, board, world, par, moves: moves || null, stars };
    known.set(text, best);
    return best;
  };
  return rows.map((row) => row.bests.split(',').map((text) => known.get(text) ?? read(text)));
}

/** What a player has towards a gate. */
export interface Approach {
  readonly stars: number;
  readonly solved: number;
}

/** One for each player who is on the way to the gate. */
export function approaches(players: readonly Best[][], gate: Gate, starsOf: (best: Best) => number): Approach[] {
  return players.flatMap((bests) => {
    if (!bests.some(({ world }) => world === gate.lastWorld)) return [];
    const byLevel = new Map<string, number>();
    for (const best of bests) {
      if (best.moves === null || best.world < gate.firstWorld || best.world > gate.lastWorld) continue;
      if (best.level !== gate.level) byLevel.set(best.level, Math.max(byLevel.get(best.level) ?? 0, starsOf(best)));
    }
    let stars = 0;
    for (const earned of byLevel.values()) stars += earned;
    return { stars, solved: byLevel.size };
  });
}

export function heldShare(coming: readonly Approach[], { needs }: Gate): Measure {
  return share(coming.filter(({ stars }) => stars < needs).length, coming.length);
}
