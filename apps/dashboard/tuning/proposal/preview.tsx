import Link from 'next/link';
import type { ReactNode } from 'react';
import type { ResponseOf } from '#protocol/route';
import type { previewRules } from '#protocol/tuning';
import { replayHref } from '@/browser/links';
import { usePanels } from '@/game-ui/screens';
import { Comparisons, moves } from '@/reports/comparisons';
import { formatDifference, formatValue } from '@/reports/format';
import { useScope } from '@/reports/scope';
import { formatNumber, plural } from '@/ui/format';
import { Notice } from '@/ui/states';
import { Table } from '@/ui/table';
import { ruleName } from '../rule-values';

type Named = Readonly<Record<string, number>>;

/** Named numbers under the current rules and under a candidate. */
function Totals({ label, before, after }: { label: string; before: Named; after: Named }): ReactNode {
  const rows = Object.entries(before).map(([key, now]) => ({ key, now, then: after[key] ?? 0 }));
  return (
    <Table
      label={label}
      className="rounded-control border"
      rows={rows}
      rowKey={({ key }) => key}
      columns={[
        { header: label, cell: ({ key }) => ruleName([key]) },
        { header: 'Before', numeric: true, cell: ({ now }) => formatValue(now, 'number') },
        { header: 'After', numeric: true, cell: ({ then }) => formatValue(then, 'number') },
        { header: 'Difference', numeric: true, cell: ({ now, then }) => formatDifference(then - now, 'number') },
      ]}
    />
  );
}

type Answer = ResponseOf<typeof previewRules>;

const MOST_LINKS = 8;

function ChangedMatches({ changed, changedLabel }: Answer): ReactNode {
  if (changed.length === 0) return null;
  return (
    <div className="text-sm">
      <h3>Watch some that would differ</h3>
      <p className="text-xs text-muted">{changedLabel}, before and after</p>
      <ul aria-label="Matches that would differ" className="mt-1.5 flex flex-wrap gap-x-4 gap-y-1.5">
        {changed.slice(0, MOST_LINKS).map(({ id, level, before, after }) => (
          <li key={id}>
            <Link href={replayHref(id)} className="link tabular-nums">
              {level !== null && `Level ${level}: `}
              {formatValue(before, 'number')} → {formatValue(after, 'number')}
            </Link>
          </li>
        ))}
      </ul>
    </div>
  );
}

/** What a change would have done to recorded play. */
export function Preview({ answer, action }: { answer: Answer; action: ReactNode }): ReactNode {
  const { matches, changedMatches, figures, assumption, before, after } = answer;
  const { game, description } = useScope();
  const panels = usePanels(game).data;
  if (matches === 0) return <Notice>There is no recorded play under these filters to try the change on.</Notice>;
  const chief = figures.filter(
    (figure, index) => index === 0 || moves(figure) || panels?.alwaysPreviewed?.(figure.key),
  );
  if (description.reported) {
    return (
      <>
        <div className="flex flex-wrap items-center gap-2">
          <p className="flex-1 basis-56 text-sm">
            How many first attempts are within par, before and after. Where there is no par, every win counts.
          </p>
          {action}
        </div>
        <Comparisons label="Before and after" rows={figures} />
      </>
    );
  }
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <p className="flex-1 basis-56 text-sm">
          <b className="font-semibold">
            {formatNumber(changedMatches)} of {plural(matches, 'match', 'matches')} would differ
          </b>{' '}
          if everyone had played the same moves. “Before” scores all of them by today’s rules.
        </p>
        {action}
      </div>
      <Comparisons label="Before and after" rows={chief} />
      {assumption && <p className="text-xs text-muted">{assumption}</p>}
      <ChangedMatches {...answer} />
      <details className="text-sm">
        <summary className="font-medium text-muted">Totals, and figures that stay the same</summary>
        <div className="mt-3 flex flex-col gap-3">
          <Totals label="Totals" before={before} after={after} />
          <Comparisons label="Unchanged figures" rows={figures.filter((figure) => !chief.includes(figure))} />
        </div>
      </details>
    </>
  );
}
