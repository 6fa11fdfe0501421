import { Shuffle } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { ExperimentResults } from '#protocol/experiments';
import { matchesHref } from '@/browser/links';
import { formatInterval, formatValue } from '@/reports/format';
import { MatchesButton, SampleList } from '@/reports/match-sample';
import { confidenceOf } from '@/reports/measured';
import { useScope } from '@/reports/scope';
import { Button, ButtonLink } from '@/ui/button';
import { Stat } from '@/ui/card';
import { formatNumber } from '@/ui/format';
import { Badge } from '@/ui/inline';
import { Tabs } from '@/ui/tabs';
import { InForce } from '../../rule-diff';
import { formatRange, formatSigned, unitsOf, VERDICT_BADGES, type Arm } from '../words';
import { isUnchanged, ShipButton } from './decide';

const REPLAYS_SHOWN = 3;

function Changed(arm: Arm): ReactNode {
  const { inForce, levels } = arm;
  if (isUnchanged(arm)) return <p className="py-1 text-sm text-muted">The game as it was at the start.</p>;
  return (
    <div className="flex flex-col gap-2 text-sm">
      {levels.map(({ id, differences }) => (
        <p key={id} className="py-1 wrap-anywhere">
          Level {id}: {differences.join(', ') || 'replaced'}
        </p>
      ))}
      {(inForce.length > 0 || levels.length === 0) && <InForce changes={inForce} />}
    </div>
  );
}

function Replays({ name, replays }: Arm): ReactNode {
  const { game, filter } = useScope();
  const [chosen, setChosen] = useState<string>();
  const [seed, setSeed] = useState(1);
  const groups = replays.filter(({ n }) => n > 0);
  const group = groups.find(({ label }) => label === chosen) ?? groups[0];
  if (!group) return <p className="border-t pt-3 text-sm text-muted">No replays: nobody has played in this arm.</p>;
  const behind = { slice: group.slice, title: `${name}: ${group.label}` };
  return (
    <div className="flex flex-col gap-2 border-t pt-3">
      <h4 className="text-sm font-semibold">Replays, drawn at random</h4>
      {groups.length > 1 && (
        <Tabs
          label={`Replays of ${name}`}
          value={group.label}
          onChange={setChosen}
          options={groups.map(({ label, n }) => ({
            value: label,
            label: (
              <>
                {label} <span className="text-xs tabular-nums">{formatNumber(n)}</span>
              </>
            ),
          }))}
        />
      )}
      {/* A sample that was drawn from fewer than it shows is drawn again as more come. */}
      <SampleList
        key={`${group.slice} ${Math.min(group.n, REPLAYS_SHOWN)}`}
        behind={behind}
        seed={seed}
        size={REPLAYS_SHOWN}
      />
      <div className="flex flex-wrap gap-2">
        <Button size="sm" variant="ghost" icon={Shuffle} onClick={() => setSeed(seed + 1)}>
          Another sample
        </Button>
        <ButtonLink size="sm" variant="ghost" href={matchesHref({ game, ...filter, ...behind })}>
          See them all
        </ButtonLink>
      </div>
    </div>
  );
}

/** Its four parts line up with those of the arms beside it. */
export function ArmCard({ results, arm }: { results: ExperimentResults; arm: Arm }): ReactNode {
  const { measured, shippable, shipped, winner, unit, verdict: overall } = results;
  const { name, result, against, verdict } = arm;
  const value = (
    <span className={confidenceOf(result) === 'too-few-players' ? 'text-muted' : undefined}>
      {formatValue(result.value, measured.unit)}
    </span>
  );
  const { slice } = result;
  const sample = `${formatNumber(result.n)} ${measured.of}`;
  const whose = measured.of !== unitsOf(unit) && `of ${formatNumber(arm.counted)} ${unitsOf(unit)}`;
  const [badge, tone] = verdict ? VERDICT_BADGES[verdict] : (['Control', 'neutral'] as const);
  return (
    <section
      aria-label={name}
      className="card row-span-4 grid min-w-0 grid-cols-1 grid-rows-subgrid gap-y-3 p-4 sm:p-5"
    >
      <div className="flex flex-wrap items-start justify-between gap-2">
        <h3 className="min-w-0 text-base wrap-anywhere">
          <bdi>{name}</bdi> {badge !== name && <Badge tone={tone}>{badge}</Badge>}{' '}
          {shipped?.arm === name && <Badge tone="accent">{isUnchanged(arm) ? 'Kept' : 'Shipped'}</Badge>}
        </h3>
        {shippable && name !== winner && !isUnchanged(arm) && <ShipButton results={results} arm={arm} />}
      </div>
      <Changed {...arm} />
      <div className="grid grid-cols-2 gap-x-4 *:row-span-3 max-md:*:only:col-span-full *:grid *:grid-rows-subgrid">
        <Stat
          label={measured.label}
          value={
            slice && result.value !== null ? (
              <MatchesButton behind={{ slice, title: `${name}: ${measured.label}` }}>{value}</MatchesButton>
            ) : (
              value
            )
          }
          hint={[formatInterval(result, measured.unit), [sample, whose].filter(Boolean).join(' ')]
            .filter(Boolean)
            .join(' · ')}
        />
        {verdict && (
          <Stat
            label="Against the control"
            value={against ? formatSigned(against.difference, measured.unit) : <span className="text-muted">–</span>}
            hint={
              against
                ? formatRange(against, measured.unit)
                : overall === 'sample-ratio-mismatch'
                  ? 'Not shown'
                  : `Too few ${unitsOf(unit)}`
            }
          />
        )}
      </div>
      <Replays {...arm} />
    </section>
  );
}
