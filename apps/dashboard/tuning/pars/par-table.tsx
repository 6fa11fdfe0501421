import clsx from 'clsx';
import type { KeyboardEvent, ReactNode } from 'react';
import type { ParAdvice } from '#protocol/analytics';
import { LevelLink } from '@/reports/level-link';
import { ConfidenceBadge, Measured } from '@/reports/measured';
import { useScope } from '@/reports/scope';
import { useWords } from '@/reports/words';
import { CONTROL } from '@/ui/field';
import { formatNumber, formatPercent } from '@/ui/format';
import { Badge } from '@/ui/inline';
import { Table, type Column } from '@/ui/table';
import { PAR_TEXT, parName, parRange, VERDICTS } from './par-advice';
import type { ParDraft } from './par-draft';

function rate(value: number | null, low: number | null, high: number | null, n: number): ReactNode {
  return <Measured unit="share" measure={{ value, n, low: low ?? undefined, high: high ?? undefined }} />;
}

function Advice(row: ParAdvice): ReactNode {
  const { reported } = useScope().description;
  const { evenOptimum } = useWords();
  const { verdict, par, currentPar } = row;
  if (row.missing) return <Badge>No moves reported</Badge>;
  const { tone, name } = VERDICTS[verdict];
  return (
    <>
      {verdict === 'change' && reported && currentPar === 0 ? (
        <Badge tone="info">Use {par}</Badge>
      ) : (
        <Badge tone={tone}>
          {name}
          {verdict === 'keep' && ` ${parName(currentPar)}`}
          {verdict === 'change' && ` ${parName(currentPar)} to ${par}`}
        </Badge>
      )}{' '}
      {row.confidence === 'provisional' && <ConfidenceBadge confidence={row.confidence} />}
      {verdict === 'unreachable' && (
        <span className="block text-xs text-muted">{formatPercent(row.solved ?? 0, 1)} solve it</span>
      )}
      {par !== null && (
        <span className="block text-xs text-muted">
          {row.optimumExceedsTarget ? `${evenOptimum} gives more` : `Plausible: ${parRange(row)}`}
        </span>
      )}
    </>
  );
}

/** Enter goes down the column, as in a spreadsheet. */
function toNextRow({ key, currentTarget }: KeyboardEvent<HTMLInputElement>): void {
  if (key === 'Enter')
    currentTarget.closest('tr')?.nextElementSibling?.querySelector<HTMLInputElement>('[type=text]')?.select();
}

interface CellProps {
  row: ParAdvice;
  draft: ParDraft;
}

function ParInput({ row: { level, currentPar }, draft }: CellProps): ReactNode {
  const par = draft.pars.get(level) ?? currentPar;
  return (
    <span className="ml-auto block w-16">
      <input
        type="text"
        inputMode="numeric"
        autoComplete="off"
        aria-label={`Par of ${level}`}
        placeholder="none"
        className={clsx(
          CONTROL,
          'h-8 px-2! text-right tabular-nums',
          par !== currentPar && 'border-warn! bg-warn-soft! font-semibold',
        )}
        value={par || ''}
        onChange={({ target }) => PAR_TEXT.test(target.value) && draft.set([[level, Number(target.value)]])}
        onKeyDown={toNextRow}
      />
    </span>
  );
}

function Tick({ row: { level, verdict, par, currentPar }, draft }: CellProps): ReactNode {
  if (verdict !== 'change' || par === null) return null;
  return (
    <input
      type="checkbox"
      aria-label={`Apply to ${level}`}
      className="block size-5"
      checked={draft.pars.get(level) === par}
      onChange={({ target }) => draft.set([[level, target.checked ? par : currentPar]])}
    />
  );
}

export function ParTable({ rows, draft }: { rows: readonly ParAdvice[]; draft: ParDraft }): ReactNode {
  const { reported } = useScope().description;
  const { optimum, madePar } = useWords();
  const columns: (Column<ParAdvice> | false)[] = [
    { header: <span className="sr-only">Apply</span>, cell: (row) => <Tick row={row} draft={draft} /> },
    { header: 'Level', cell: (row) => <LevelLink {...row} /> },
    {
      header: 'First attempts',
      numeric: true,
      secondary: true,
      cell: ({ players, missing }) => (missing ? '–' : formatNumber(players)),
    },
    rows.some((row) => row.optimum !== null) && {
      header: optimum,
      numeric: true,
      secondary: true,
      cell: (row) => row.optimum ?? (reported ? '–' : 'not known'),
    },
    reported
      ? { header: 'Today’s par', numeric: true, cell: (row) => <ParInput row={row} draft={draft} /> }
      : { header: 'Par', numeric: true, secondary: true, cell: ({ currentPar }) => parName(currentPar) },
    {
      header: madePar,
      numeric: true,
      secondary: reported,
      cell: (row) => rate(row.current, row.currentLow, row.currentHigh, row.players),
    },
    { header: 'Advice', cell: (row) => <Advice {...row} /> },
    {
      header: `${madePar} after`,
      numeric: true,
      secondary: true,
      cell: (row) => row.verdict === 'change' && rate(row.achieved, row.achievedLow, row.achievedHigh, row.players),
    },
  ];
  return (
    <Table
      label="Pars"
      columns={columns.filter((column) => column !== false)}
      rows={rows}
      rowKey={({ level }) => level}
    />
  );
}
