import { clusteredRate, share } from '#analytics/index';
import { OUTCOMES, type Outcome } from '#engines/mineseeker/events';
import { BONUS_NAMES, BONUS_TYPES, type BonusType } from '#engines/mineseeker/scoring';
import type { Bar, Chart, Figure, Section } from '#protocol/figures';
import type { Bonuses } from '../game-analytics';
import { histogram, meanOf, TENTHS, type Series } from './distribution';
import { countOf, Sample } from './sample';
import { matchesWith } from './slices';
import { POINTS_OF, type MeasureName, type MineInquiry } from './tables';

export const POINTS_PER_MATCH = { key: 'pointsPerMatch', label: 'Bonus points per match' };

export function paysFigure(type: BonusType): { key: string; label: string } {
  return { key: `pays:${type}`, label: `Matches that pay ${BONUS_NAMES[type]}` };
}

export async function bonuses(inquiry: MineInquiry): Promise<Bonuses> {
  const sample = await Sample.read(inquiry);
  const sections = [pointsSection, typesSection, recordsSection, resultsSection].map((section) => section(sample));
  return { matches: sample.matches, players: sample.countPlayers(), sections };
}

const seriesOf = (sample: Sample, name: MeasureName, label?: string): Series => ({
  name,
  label,
  counts: sample.counts(name),
});

type Naming = Pick<Figure, 'key' | 'label'> & { of?: string };

function mean(naming: Naming, { name, counts }: Series, scale = 1): Figure {
  return { unit: 'number', of: 'matches', ...naming, ...meanOf(counts, scale), slice: matchesWith(name) };
}

function shareAboveZero(naming: Naming, { name, counts }: Series): Figure {
  const some = countOf(counts, (value) => value > 0);
  return { unit: 'share', of: 'matches', ...naming, ...share(some, countOf(counts)), slice: matchesWith(name, 1) };
}

function columns(naming: Naming & { xLabel: string }, series: [Series, ...Series[]], scale = 1): Chart {
  const [n, bars] = [countOf(series[0].counts), histogram(series, scale)];
  return { unit: 'count', of: 'matches', yLabel: 'Matches', layout: 'columns', ...naming, n, bars };
}

function pointsSection(sample: Sample): Section {
  const points = seriesOf(sample, 'points');
  return {
    key: 'points',
    title: 'Bonus points',
    description: 'Both players together, in every match that has ended: resigned and abandoned ones too.',
    figures: [mean(POINTS_PER_MATCH, points, TENTHS)],
    charts: [
      columns({ key: 'total', label: 'Total bonus points', xLabel: 'Points in the match' }, [points], TENTHS),
      {
        key: 'shares',
        label: "Each bonus's share of the points",
        unit: 'share',
        of: 'matches',
        xLabel: 'Bonus',
        yLabel: 'Share of all points',
        layout: 'rows',
        n: sample.matches,
        bars: pointShares(sample),
      },
    ],
  };
}

/** A match's points are not independent of each other, so the match is the cluster. */
function pointShares(sample: Sample): Bar[] {
  const totals = sample.values('points');
  const units = Array.from(totals, (trials) => ({ successes: 0, trials }));
  const anyPoints = totals.some((total) => total > 0);
  return BONUS_TYPES.map((type) => {
    const values = sample.values(POINTS_OF[type]);
    units.forEach((unit, match) => (unit.successes = values[match] ?? 0));
    const { rate, low, high } = clusteredRate(units);
    const slice = matchesWith(POINTS_OF[type], 1);
    return { label: BONUS_NAMES[type], value: anyPoints ? rate : null, low, high, n: sample.matches, slice };
  });
}

function typesSection(sample: Sample): Section {
  const types = BONUS_TYPES.map((type) => ({ type, points: seriesOf(sample, POINTS_OF[type]) }));
  return {
    key: 'types',
    title: 'Each bonus',
    figures: types.map(({ type, points }) => shareAboveZero(paysFigure(type), points)),
    charts: types.map(({ type, points }) =>
      columns({ key: type, label: `${BONUS_NAMES[type]} points`, xLabel: 'Points in the match' }, [points], TENTHS),
    ),
  };
}

function recordsSection(sample: Sample): Section {
  const [chains, reveals] = [seriesOf(sample, 'best_chain'), seriesOf(sample, 'biggest_reveal')];
  return {
    key: 'records',
    title: 'Chains and reveals',
    description: 'The best of either player in each match. They are tracked, and earn no points.',
    figures: [
      mean({ key: 'bestChain', label: 'Mean best chain' }, chains),
      mean({ key: 'biggestReveal', label: 'Mean biggest reveal' }, reveals),
      shareAboveZero({ key: 'bombed', label: 'Matches with a bomb' }, seriesOf(sample, 'bombs')),
    ],
    charts: [
      columns({ key: 'chains', label: 'Best chain', xLabel: 'Mines clicked in a row' }, [chains]),
      columns({ key: 'reveals', label: 'Biggest reveal', xLabel: 'Cells opened by one click' }, [reveals]),
    ],
  };
}

function resultsSection(sample: Sample): Section {
  const [winners, losers] = [seriesOf(sample, 'winner_points', 'Winner'), seriesOf(sample, 'loser_points', 'Loser')];
  const of = 'matches with a winner';
  const outscored = { key: 'loserScoredMore', label: 'The loser has more points', of };
  const sides = { key: 'sides', label: "Winners' and losers' bonus points", xLabel: "One player's points", of };
  return {
    key: 'results',
    title: 'Winners and losers',
    description: 'Misses open cells and so earn Safe Cell points: bonus points do not measure skill.',
    figures: [
      mean({ key: 'winnerPoints', label: "The winner's points", of }, winners, TENTHS),
      mean({ key: 'loserPoints', label: "The loser's points", of }, losers, TENTHS),
      shareAboveZero(outscored, seriesOf(sample, 'loser_scored_more')),
      shareAboveZero({ key: 'starterWins', label: 'The starter wins', of }, seriesOf(sample, 'starter_won')),
    ],
    charts: [columns(sides, [winners, losers], TENTHS), endings(sample)],
  };
}

const ENDINGS: readonly (readonly [Outcome, string])[] = [
  ['won', 'Played out'],
  ['resigned', 'Resigned'],
  ['timed-out', 'Out of time'],
  ['abandoned', 'Abandoned'],
];

function endings(sample: Sample): Chart {
  const counts = sample.counts('outcome');
  const bars = ENDINGS.map(([outcome, label]): Bar => {
    const index = OUTCOMES.indexOf(outcome);
    const matches = counts.get(index) ?? 0;
    const slice = matches > 0 ? matchesWith('outcome', index, index) : undefined;
    return { label, ...share(matches, sample.matches), slice };
  });
  const axes = { xLabel: 'Ending', yLabel: 'Share of matches', layout: 'rows' } as const;
  return { key: 'endings', label: 'How matches end', unit: 'share', of: 'matches', ...axes, n: sample.matches, bars };
}
