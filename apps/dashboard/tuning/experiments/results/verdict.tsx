import clsx from 'clsx';
import {
  CircleCheck,
  Equal,
  Hourglass,
  TrendingDown,
  TriangleAlert,
  Trophy,
  Users,
  type LucideIcon,
} from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import type { Verdict } from '#analytics/confidence';
import type { ExperimentResults } from '#protocol/experiments';
import { PLAY_NAMES } from '@/reports/format';
import { pageHref } from '@/reports/pages';
import { useScope } from '@/reports/scope';
import { formatList, formatNumber, formatPercent } from '@/ui/format';
import { TONES } from '@/ui/inline';
import { Progress } from '@/ui/states';
import {
  countOf,
  isLevelMetric,
  LEVEL_METRIC_NOTE,
  uncountedWords,
  unitsOf,
  VERDICT_BADGES,
  verdictWords,
} from '../words';
import { ShipButton } from './decide';

const ICONS: Readonly<Record<Verdict, LucideIcon>> = {
  'too-few-players': Users,
  'sample-ratio-mismatch': TriangleAlert,
  running: Hourglass,
  better: Trophy,
  worse: TrendingDown,
  'no-clear-difference': Equal,
};

function Decision({ results }: { results: ExperimentResults }): ReactNode {
  const { game, filter } = useScope();
  const { shipped, shippable, winner, arms, baseVersion } = results;
  const favoured = arms.find(({ name }) => name === winner);
  if (shippable) return favoured && <ShipButton results={results} arm={favoured} />;
  if (!shipped)
    return (
      <p className="text-sm text-muted">
        Its arms cannot be shipped now: the game has changed since, or another experiment is running.
      </p>
    );
  return (
    <p className="text-sm font-medium">
      “<bdi>{shipped.arm}</bdi>” was{' '}
      {shipped.rulesVersion === baseVersion ? 'kept' : `shipped as version ${shipped.rulesVersion}`}.{' '}
      <Link href={pageHref(game, 'history', { population: filter.population })} className="link">
        See it in History
      </Link>
    </p>
  );
}

function Check({ title, children }: { title: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="flex min-w-0 flex-col gap-1.5 text-sm wrap-anywhere text-muted">
      <h4 className="flex items-center gap-1.5 font-semibold text-ink">{title}</h4>
      {children}
    </div>
  );
}

function SampleRatio({ arms, players, sampleRatio: { p }, verdict, unit }: ExperimentResults): ReactNode {
  if (players === 0)
    return <Check title="Sample ratio">The arms’ sizes are checked once {unitsOf(unit)} have entered.</Check>;
  const failed = verdict === 'sample-ratio-mismatch';
  const Icon = failed ? TriangleAlert : CircleCheck;
  const weight = arms.reduce((sum, arm) => sum + arm.weight, 0);
  const expected = formatList(arms.map((arm) => formatNumber((players * arm.weight) / weight)));
  return (
    <Check
      title={
        <>
          <Icon className={clsx('size-4 shrink-0', failed ? 'text-bad' : 'text-good')} />
          Sample ratio: {failed ? 'failed' : 'passed'}
        </>
      }
    >
      <p>
        The arms have {formatList(arms.map((arm) => formatNumber(arm.players)))} {unitsOf(unit)}, where about {expected}{' '}
        were expected. Chance {failed ? 'does not explain' : 'explains'} that{' '}
        <span className="whitespace-nowrap">(p {p < 0.001 ? '< 0.001' : `= ${formatNumber(p, 3)}`}).</span>
      </p>
    </Check>
  );
}

/** The answer, what to do about it, and what it rests on. */
export function VerdictCard({ results }: { results: ExperimentResults }): ReactNode {
  const { verdict, counted, plannedPlayers, unit, share, measured, metric, goal } = results;
  const { title, detail } = verdictWords(results);
  const Icon = ICONS[verdict];
  return (
    <section aria-label="Verdict" className="card flex flex-col gap-4 p-4 sm:p-5">
      <div className="flex gap-3">
        <span
          className={clsx(
            'grid size-10 shrink-0 place-items-center rounded-control',
            TONES[VERDICT_BADGES[verdict][1]],
          )}
        >
          <Icon className="size-5" />
        </span>
        <div className="flex min-w-0 flex-1 flex-col gap-3 wrap-anywhere">
          <div>
            <h3 className="text-xl">{title}</h3>
            <p className="max-w-3xl text-sm">{detail}</p>
          </div>
          <Decision results={results} />
        </div>
      </div>
      <div className="grid gap-x-8 gap-y-4 border-t pt-4 md:grid-cols-3">
        <Check title="Metric">
          {measured.label}; {goal === 'increase' ? 'higher' : 'lower'} is better.{' '}
          {isLevelMetric(metric) && LEVEL_METRIC_NOTE}
        </Check>
        <Check title={`${countOf(counted, unit)} counted, ${formatNumber(plannedPlayers)} planned`}>
          <Progress label="Progress towards the plan" value={Math.min(counted, plannedPlayers)} max={plannedPlayers} />
          <p>
            {share === 1 ? 'All' : `${formatPercent(share, 1)} of`} {unitsOf(unit)} take part; this page counts{' '}
            {PLAY_NAMES[results.population]}. {uncountedWords(results)}
          </p>
        </Check>
        <SampleRatio {...results} />
      </div>
    </section>
  );
}
