'use client';
import { ListChecks } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { listParAdvice, type ParAdvice } from '#protocol/analytics';
import { Answered, NoPlay } from '@/reports/answered';
import { CsvButton } from '@/reports/csv-button';
import { LevelLink } from '@/reports/level-link';
import { ConfidenceBadge, Measured } from '@/reports/measured';
import { useLive, useScope } from '@/reports/scope';
import { Card } from '@/ui/card';
import { formatNumber, formatPercent } from '@/ui/format';
import { Badge } from '@/ui/inline';
import { Table, type Column } from '@/ui/table';
import { Proposal, ProposeButton } from '../proposal/proposal';
import { parChanges, parName, parRange, useParTarget, VERDICTS } from './par-advice';

function rate(value: number | null, low: number | null, high: number | null, n: number): ReactNode {
  return <Measured unit="share" measure={{ value, n, low: low ?? undefined, high: high ?? undefined }} />;
}

const COLUMNS: readonly Column<ParAdvice>[] = [
  { header: 'Level', cell: (row) => <LevelLink {...row} /> },
  { header: 'First attempts', numeric: true, secondary: true, cell: ({ players }) => formatNumber(players) },
  { header: 'Optimum', numeric: true, secondary: true, cell: ({ optimum }) => optimum ?? 'not known' },
  { header: 'Par', numeric: true, secondary: true, cell: ({ currentPar }) => parName(currentPar) },
  {
    header: 'Three stars',
    numeric: true,
    cell: (row) => rate(row.current, row.currentLow, row.currentHigh, row.players),
  },
  {
    header: 'Advice',
    cell: (row) => (
      <>
        <Badge tone={VERDICTS[row.verdict].tone}>
          {VERDICTS[row.verdict].name}
          {row.verdict === 'keep' && ` ${parName(row.currentPar)}`}
          {row.verdict === 'change' && ` ${parName(row.currentPar)} to ${row.par}`}
        </Badge>{' '}
        {row.confidence === 'provisional' && <ConfidenceBadge confidence={row.confidence} />}
        {row.verdict === 'unreachable' && (
          <span className="block text-xs text-muted">{formatPercent(row.solved ?? 0, 1)} solve it</span>
        )}
        {row.par !== null && (
          <span className="block text-xs text-muted">
            {row.optimumExceedsTarget ? 'Even the optimum gives more' : `Plausible: ${parRange(row)}`}
          </span>
        )}
      </>
    ),
  },
  {
    header: 'Three stars after',
    numeric: true,
    secondary: true,
    cell: (row) => row.verdict === 'change' && rate(row.achieved, row.achievedLow, row.achievedHigh, row.players),
  },
];

function Pars({ items, target, csv }: { items: readonly ParAdvice[]; target: number; csv: ReactNode }): ReactNode {
  const { description } = useScope();
  const [ticked, setTicked] = useState<readonly string[]>([]);
  const off = items.filter(({ verdict }) => verdict === 'change');
  const picked = off.filter(({ level }) => ticked.includes(level));
  const tick: Column<ParAdvice> = {
    header: <span className="sr-only">Apply</span>,
    cell: ({ level, verdict }) =>
      verdict === 'change' && (
        <input
          type="checkbox"
          aria-label={`Apply to ${level}`}
          className="block size-5"
          checked={ticked.includes(level)}
          onChange={({ target: box }) =>
            setTicked(box.checked ? [...ticked, level] : ticked.filter((id) => id !== level))
          }
        />
      ),
  };
  return (
    <>
      <Card
        flush
        title={`${off.length} of ${items.length} pars are worth changing`}
        description="Quitters count, so these are shares of everyone who tried. Tick the ones to apply, and preview them below."
        actions={
          <>
            {csv}
            {off.length > 0 && (
              <ProposeButton icon={ListChecks} onClick={() => setTicked(off.map(({ level }) => level))}>
                Preview all {off.length}
              </ProposeButton>
            )}
          </>
        }
      >
        <Table
          label="Pars"
          className={picked.length > 0 ? 'max-h-[26rem]' : undefined}
          columns={[
            tick,
            ...COLUMNS.filter(({ header }) => header !== 'Optimum' || items.some(({ optimum }) => optimum !== null)),
          ]}
          rows={[...off, ...items.filter((row) => !off.includes(row))]}
          rowKey={({ level }) => level}
        />
      </Card>
      {picked.length > 0 && (
        <Proposal
          changes={parChanges(
            description,
            picked.map(({ level, par }) => [level, par]),
          )}
          inForce={parChanges(
            description,
            picked.map(({ level, currentPar }) => [level, currentPar]),
          )}
          reason={`Pars for a three-star rate of ${formatPercent(target)}`}
        />
      )}
    </>
  );
}

export function ParsPage(): ReactNode {
  const { target, input } = useParTarget('w-56');
  const { game, filter } = useScope();
  const request = { params: { game }, query: { ...filter, target } };
  const csv = <CsvButton name="pars" route={listParAdvice} request={request} />;
  return (
    <>
      {input}
      <Answered query={useLive(listParAdvice, request)}>
        {(answer) => (answer.items.some(({ players }) => players > 0) ? <Pars {...answer} csv={csv} /> : <NoPlay />)}
      </Answered>
    </>
  );
}
