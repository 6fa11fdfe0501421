import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { LevelDifficulty } from '#protocol/analytics';
import type { Unit } from '#protocol/figures';
import { formatValue } from '@/reports/format';
import { LevelLink, levelName } from '@/reports/level-link';
import { MatchesButton } from '@/reports/match-sample';
import { ConfidenceBadge, Measured } from '@/reports/measured';
import { useScope } from '@/reports/scope';
import { formatNumber } from '@/ui/format';
import { Badge } from '@/ui/inline';
import { Table, type Column } from '@/ui/table';
import { difficultyOf } from './charts';

type NumberKey = {
  [Key in keyof LevelDifficulty]: LevelDifficulty[Key] extends number | null ? Key : never;
}[keyof LevelDifficulty];

const BESIDE: readonly (readonly [NumberKey, string, Unit])[] = [
  ['reached', 'Reached', 'count'],
  ['cleared', 'Cleared', 'count'],
  ['left', 'Left', 'count'],
  ['attemptsPerSolve', 'Attempts per solve', 'number'],
  ['medianSeconds', 'Median time', 'seconds'],
  ['movesOverOptimum', 'Moves over optimum', 'number'],
  ['missesPerWord', 'Misses per', 'number'],
  ['hintsPerAttempt', 'Hints per attempt', 'number'],
];

/** A game without hints counts none, which is not worth a place. */
export const isNoHints = (key: string, value: number | null): boolean => key === 'hintsPerAttempt' && value === 0;

export function SpikeBadge({ spike }: { spike: boolean }): ReactNode {
  if (!spike) return null;
  return (
    <Badge tone="bad" icon={TriangleAlert}>
      Spike
    </Badge>
  );
}

const COLUMNS: readonly Column<LevelDifficulty>[] = [
  {
    header: 'Level',
    cell: (row) => (
      <>
        <LevelLink {...row} /> <SpikeBadge spike={row.spike} />
        <span className="block text-xs text-muted">
          {row.group} {row.players > 0 && <ConfidenceBadge confidence={row.confidence} />}
        </span>
      </>
    ),
  },
  { header: 'Difficulty', numeric: true, cell: (row) => <Measured measure={difficultyOf(row)} unit="share" /> },
  {
    header: 'First attempts',
    numeric: true,
    cell: (row) => (
      <>
        {row.players === 0 ? (
          0
        ) : (
          <MatchesButton behind={{ slice: row.slice, title: `First attempts at ${levelName(row)}` }}>
            {formatNumber(row.players)}
          </MatchesButton>
        )}
        {row.pending > 0 && <span className="block text-xs text-muted">+{formatNumber(row.pending)} pending</span>}
      </>
    ),
  },
];

export function DifficultyTable({ levels }: { levels: readonly LevelDifficulty[] }): ReactNode {
  const { missesPer, reported } = useScope().description;
  const headers: Partial<Record<NumberKey, string>> = {
    missesPerWord: `Misses per ${missesPer}`,
    ...(reported && { movesOverOptimum: 'Moves over fewest seen' }),
  };
  const beside = BESIDE.filter(([key]) => levels.some((row) => row[key] !== null && !isNoHints(key, row[key]))).map(
    ([key, header, unit]): Column<LevelDifficulty> => ({
      header: headers[key] ?? header,
      numeric: true,
      secondary: key !== 'left',
      cell: (row) => <span className="whitespace-nowrap">{formatValue(row[key], unit)}</span>,
    }),
  );
  return <Table label="Levels" columns={[...COLUMNS, ...beside]} rows={levels} rowKey={({ level }) => level} />;
}
