import { z } from 'zod';
import { clusteredShare } from '#analytics/rates';
import { MAX_STARS, type LevelCard } from '#game/attempts';
import type { Chart, Figure } from '#protocol/figures';
import type { PartBonuses } from '../part';
import { slice, type SliceScope } from '../slice';
import { resultsByPlayer, resultsWithin, type ParContext, type ParResult, type ParTables } from './results';

const VERSIONS_SHOWN = 3;
const STAR_SERIES = ['Not solved', 'One star', 'Two stars', 'Three stars'];

const whole = z.coerce.number().int();

export const starsSlice = slice(
  'stars',
  z.object({ level: z.string().optional(), version: whole, stars: whole }),
  (scope: SliceScope<ParTables>, { level, version, stars }) =>
    resultsWithin({ ...scope, filter: { ...scope.filter, rulesVersion: version } })
      .select('match_id')
      .where('stars', '=', stars)
      .$if(level !== undefined, (all) => all.where('level', '=', level ?? '')),
);

/** Stars depend on the par, so versions of the rules are shown apart. */
export async function starBonuses(context: ParContext): Promise<PartBonuses> {
  const players = await resultsByPlayer(context);
  const results = players.flat();
  const played = [...new Set(results.map(({ version }) => version))].sort((a, b) => b - a);
  // A control's version is shown only beside the other arms, or by its number.
  const unasked = context.filter.without?.length ? context.armVersions : [];
  const versions = played.filter((version) => !unasked.includes(version)).slice(0, VERSIONS_SHOWN);
  const older = played.length > versions.length ? ' Filter by rules version to see another one.' : '';
  const section = {
    key: 'stars',
    title: 'Stars',
    description: `Every attempt, retries included, with the stars that it earned at the time.${older}`,
    figures: versions.map((version) => threeStarsFigure(players, version)),
    charts: versions.map((version) => starsChart(context.levels, results, version)),
  };
  return { sections: [section], sample: { matches: results.length, players: players.length } };
}

function threeStarsFigure(players: readonly ParResult[][], version: number): Figure {
  const tallies = players.map((results) => {
    const own = results.filter((result) => result.version === version);
    return { successes: own.filter(({ stars }) => stars === MAX_STARS).length, trials: own.length };
  });
  return {
    key: `three-stars:v${version}`,
    label: `Three stars under rules version ${version}`,
    unit: 'share',
    of: 'attempts',
    ...clusteredShare(tallies),
    slice: starsSlice.of({ version, stars: MAX_STARS }),
  };
}

function starsChart(cards: readonly LevelCard[], results: readonly ParResult[], version: number): Chart {
  const own = results.filter((result) => result.version === version);
  const byStars = new Map(cards.map(({ level }) => [level, STAR_SERIES.map(() => 0)]));
  for (const { level, stars } of own) {
    const attempts = byStars.get(level) ?? [];
    attempts[stars] = (attempts[stars] ?? 0) + 1;
  }
  const bars = [...byStars].flatMap(([level, attempts]) =>
    attempts
      .map((value, stars) => ({
        label: level,
        series: STAR_SERIES[stars],
        value,
        slice: starsSlice.of({ level, version, stars }),
      }))
      .reverse(),
  );
  const label = `Stars per level under rules version ${version}`;
  const axes = { unit: 'count', of: 'attempts', xLabel: 'Level', yLabel: 'Attempts', layout: 'stacked' } as const;
  return { key: `stars:v${version}`, label, ...axes, n: own.length, bars };
}
