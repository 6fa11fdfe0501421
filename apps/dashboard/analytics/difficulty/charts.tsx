import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { ReferenceArea, ReferenceDot } from 'recharts';
import type { LevelDifficulty } from '#protocol/analytics';
import type { Measure } from '#protocol/figures';
import type { Drawn } from '@/reports/charts/bars';
import { Columns } from '@/reports/charts/columns';
import { Curve } from '@/reports/charts/curve';
import { levelName } from '@/reports/level-link';
import { levelHref } from '@/reports/pages';
import { useScope } from '@/reports/scope';
import { CHART_COLORS, CHART_MUTED } from '@/ui/chart';
import { plural } from '@/ui/format';

const SPIKE = 'var(--color-bad)';
const LEGEND = [
  { label: 'Difficulty', color: CHART_COLORS[0] },
  { label: 'Spike (▲)', color: SPIKE },
  { label: 'Too few players', color: CHART_MUTED },
];

interface Levels {
  levels: readonly LevelDifficulty[];
}

export function difficultyOf({ difficulty, players, low, high }: LevelDifficulty): Measure {
  return { value: difficulty, n: players, low, high };
}

function sampleOf(levels: readonly LevelDifficulty[]): string {
  return plural(
    levels.reduce((sum, { players }) => sum + players, 0),
    'first attempt',
  );
}

function useOpenLevel(): (bar: Drawn) => void {
  const router = useRouter();
  const { game, chosen } = useScope();
  return ({ label }) => router.push(levelHref(game, label, chosen));
}

interface OverviewProps extends Levels {
  shown: readonly LevelDifficulty[];
  onPick: (index: number) => void;
}

export function DifficultyOverview({ levels, shown, onPick }: OverviewProps): ReactNode {
  // Hundreds of levels that nobody has reached would squeeze the rest into a corner.
  const drawn = levels.slice(0, 1 + levels.findLastIndex((level) => level.reached > 0 || shown.includes(level)));
  // Those that few have reached would fill the chart with noise.
  const points = drawn.map((level) => ({
    ...difficultyOf(level),
    x: level.level,
    value: level.confidence === 'too-few-players' ? null : level.difficulty,
  }));
  return (
    <Curve
      title={
        drawn.length < levels.length
          ? `The first ${drawn.length} of ${plural(levels.length, 'level')}`
          : `All ${plural(levels.length, 'level')}`
      }
      description="As far as anyone has come; the line runs where enough have played. Choose a stretch to see it close up."
      xLabel="Level"
      yLabel="Difficulty"
      unit="share"
      height={160}
      sample={sampleOf(levels)}
      legend={[{ label: 'Spike (●)', color: SPIKE }]}
      points={points}
      onPick={onPick}
    >
      <ReferenceArea x1={shown[0]?.level} x2={shown.at(-1)?.level} fill="var(--color-ink)" fillOpacity={0.08} />
      {levels
        .filter(({ spike }) => spike)
        .map(({ level, difficulty }) => (
          <ReferenceDot key={level} x={level} y={difficulty ?? 0} r={3.5} fill={SPIKE} stroke="var(--color-surface)" />
        ))}
    </Curve>
  );
}

export function DifficultyChart({ levels }: Levels): ReactNode {
  const { reported } = useScope().description;
  const failed = reported
    ? 'lost their first attempt'
    : 'did not solve it on their first attempt with no undo and no hint';
  const bars = levels.map((level) => ({
    ...difficultyOf(level),
    label: level.level,
    name: levelName(level),
    color: level.spike ? SPIKE : level.confidence === 'too-few-players' ? CHART_MUTED : CHART_COLORS[0],
    flagged: level.spike,
    remark: level.spike ? 'a spike' : undefined,
    pickable: true,
  }));
  return (
    <Columns
      named
      title="Difficulty"
      description={`The share of players who ${failed}. A spike stands clearly above the levels around it.`}
      xLabel="Level"
      yLabel={reported ? 'First attempts lost' : 'First attempts not solved cleanly'}
      unit="share"
      sample={sampleOf(levels)}
      legend={LEGEND}
      bars={bars}
      onPick={useOpenLevel()}
    />
  );
}

export function Funnel({ levels, all }: Levels & { all: Levels['levels'] }): ReactNode {
  const { reported } = useScope().description;
  const bars = levels.flatMap((level) => {
    const { reached, cleared, left } = level;
    // Not the next level alone, which may have been published after most had gone past its place.
    const later = all.slice(all.indexOf(level) + 1);
    const wentOn =
      later.length > 0
        ? Math.min(
            cleared,
            later.reduce((most, next) => Math.max(most, next.reached), 0),
          )
        : cleared;
    const shared = { label: level.level, name: levelName(level), pickable: false };
    return [
      { ...shared, series: 'Cleared it', value: wentOn, color: CHART_COLORS[2], pickable: reached > 0 },
      { ...shared, series: 'Cleared it, no further yet', value: cleared - wentOn, color: CHART_COLORS[3] },
      ...(reported
        ? []
        : [{ ...shared, series: 'Still playing', value: Math.max(0, reached - cleared - left), color: CHART_MUTED }]),
      { ...shared, series: 'Left it unsolved', value: left, color: CHART_COLORS[1] },
    ];
  });
  return (
    <Columns
      stacked
      named
      title="Who left"
      description="Players who reached each level. Weaker players leave, so later levels look easier than they are."
      xLabel="Level"
      yLabel="Players who reached it"
      unit="count"
      height={200}
      sample={`Up to ${plural(Math.max(0, ...levels.map(({ reached }) => reached)), 'player')} a level`}
      bars={bars}
      onPick={useOpenLevel()}
    />
  );
}
