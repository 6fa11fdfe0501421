import { sql } from 'kysely';
import { z } from 'zod';
import { MAX_GATE_STARS } from '#engines/collapse/rules';
import { MAX_STARS } from '#game/attempts';
import type { Section } from '#protocol/figures';
import { resultsWithin, type ParTables } from '../../analytics/par/results';
import { asAwarded } from '../../analytics/par/scorer';
import { slice, type SliceScope } from '../../analytics/slice';
import { approaches, careers, cohort, gatesOf, heldShare, type CollapseContext } from './gates';

const whole = z.coerce.number().int();

/** The attempts in some worlds by the players who have so many stars, and so many levels solved, in them. */
export const standingSlice = slice(
  'standing',
  z.object({
    firstWorld: whole,
    lastWorld: whole,
    minStars: whole,
    maxStars: whole,
    minSolved: whole,
    maxSolved: whole,
  }),
  (scope: SliceScope<ParTables>, { firstWorld, lastWorld, minStars, maxStars, minSolved, maxSolved }) => {
    const { db, filter } = scope;
    const attempts = resultsWithin({ ...scope, filter: { population: filter.population, to: filter.to } }).where(
      (row) => row.between('level_group', firstWorld, lastWorld),
    );
    const bests = attempts
      .select(({ fn }) => ['player_id', fn.max('stars').as('best')])
      .groupBy(['player_id', 'level']);
    const players = db
      .selectFrom(bests.as('bests'))
      .select('player_id')
      .groupBy('player_id')
      .having(sql<boolean>`sum(best) between ${minStars} and ${maxStars}`)
      .having(sql<boolean>`count(*) filter (where best > 0) between ${minSolved} and ${maxSolved}`);
    return attempts
      .select('match_id')
      .where('player_id', 'in', players)
      .where('player_id', 'in', cohort(scope).select('player_id'));
  },
);

export async function gatesSection(context: CollapseContext): Promise<Section> {
  const players = await careers(context);
  const section: Section = {
    key: 'gates',
    title: 'Star gates',
    description: 'Of the players who began within the filter and have played the world whose stars lead to the gate.',
    figures: [],
    charts: [],
  };
  for (const gate of gatesOf(context.levels, context.rules).filter(({ needs }) => needs > 0)) {
    const { key, name, needs, firstWorld, lastWorld } = gate;
    const coming = approaches(players, gate, asAwarded);
    const enough = Math.ceil(needs / MAX_STARS);
    const all = {
      firstWorld,
      lastWorld,
      minStars: 0,
      maxStars: MAX_GATE_STARS,
      minSolved: 0,
      maxSolved: MAX_GATE_STARS,
    };
    const held = { ...all, maxStars: needs - 1 };
    const groups = [
      ['Have the stars', { ...all, minStars: needs }],
      ['Solved enough levels, too few stars', { ...held, minSolved: enough }],
      ['Solved too few levels', { ...held, maxSolved: enough - 1 }],
    ] as const;
    const bars = groups.map(([label, group]) => {
      const inside = coming.filter(
        ({ stars, solved }) =>
          stars >= group.minStars && stars <= group.maxStars && solved >= group.minSolved && solved <= group.maxSolved,
      );
      return { label, value: inside.length, slice: standingSlice.of(group) };
    });
    const slice = standingSlice.of(held);
    section.figures.push({
      key,
      label: `Held at ${name}`,
      unit: 'share',
      of: 'players',
      ...heldShare(coming, gate),
      slice,
    });
    const axes = { unit: 'count', of: 'players', xLabel: 'Standing', yLabel: 'Players', layout: 'rows' } as const;
    section.charts.push({ key, label: `${name} opens at ${needs} stars`, ...axes, n: coming.length, bars });
  }
  return section;
}
