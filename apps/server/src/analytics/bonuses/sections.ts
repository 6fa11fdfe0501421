import { clusteredRate } from '#analytics/rates';
import type { Bonus, Naming, Scoring } from '#game/counters';
import type { GameTypes } from '#game/game';
import type { Bar, Chart, Section } from '#protocol/figures';
import type { Sample } from '../counters/sample';
import { sectionOf } from '../counters/sections';
import { matchesWith } from '../counters/slice';

export const POINTS_PER_MATCH = { key: 'pointsPerMatch', label: 'Bonus points per match' };
const xLabel = 'Points in the match';

export function paysFigure(id: string, { title }: Bonus<GameTypes>): Naming {
  return { key: `pays:${id}`, label: `Matches that pay ${title}` };
}

export function bonusSections(sample: Sample, scoring: Scoring<GameTypes>): Section[] {
  const { total, description } = scoring;
  const bonuses = Object.entries(scoring.bonuses);
  const points = sectionOf(sample, {
    key: 'points',
    title: 'Bonus points',
    description,
    figures: [{ ...POINTS_PER_MATCH, mean: total }],
    charts: [{ key: 'total', label: 'Total bonus points', xLabel, histogram: [total] }],
  });
  points.charts.push(sharesChart(sample, scoring));
  const each = sectionOf(sample, {
    key: 'types',
    title: 'Each bonus',
    figures: bonuses.map(([id, bonus]) => ({ ...paysFigure(id, bonus), share: bonus.paid })),
    charts: bonuses.map(([key, { title, paid }]) => ({ key, label: `${title} points`, xLabel, histogram: [paid] })),
  });
  return [points, each];
}

/** A match's points are not independent of each other, so the match is the cluster. */
function sharesChart(sample: Sample, { total, bonuses }: Scoring<GameTypes>): Chart {
  const units = Array.from(sample.values(total), (points) => ({ successes: 0, trials: points || 0 }));
  const anyPoints = units.some(({ trials }) => trials > 0);
  const n = sample.matches;
  const bars = Object.values(bonuses).map(({ title, paid }): Bar => {
    const values = sample.values(paid);
    units.forEach((unit, match) => (unit.successes = values[match] || 0));
    const { rate, low, high } = clusteredRate(units);
    return { label: title, value: anyPoints ? rate : null, low, high, n, slice: matchesWith(paid, 1) };
  });
  const axes = { xLabel: 'Bonus', yLabel: 'Share of all points', layout: 'rows' } as const;
  return { key: 'shares', label: "Each bonus's share of the points", unit: 'share', of: 'matches', ...axes, n, bars };
}
