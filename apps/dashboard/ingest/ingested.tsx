import { skipToken, useQuery } from '@tanstack/react-query';
import { CircleCheck, TriangleAlert, X } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import type { IngestSummary } from '#protocol/results';
import { queries } from '@/data/client';
import { pageHref } from '@/reports/pages';
import { useScope } from '@/reports/scope';
import { IconButton } from '@/ui/button';
import { formatList, formatNumber, plural } from '@/ui/format';
import { Notice } from '@/ui/states';

type Ingested = IngestSummary & { file: string };

const keyOf = (game: string): string[] => ['ingested', game];

/** Leaves a summary for the page that follows an ingest; null takes it away. */
export function noteIngested(game: string, ingested: Ingested | null): void {
  queries.setQueryData(keyOf(game), ingested);
}

/** A sentence on the rows that added nothing; empty without any. */
export function leftOut({ duplicates, skipped, erased }: IngestSummary): string {
  const parts = [
    duplicates > 0 && `${plural(duplicates, 'attempt')} that Kibitz already had`,
    skipped > 0 && plural(skipped, 'bad row'),
    erased > 0 && `${formatNumber(erased)} by erased players`,
  ].filter((part) => part !== false);
  return parts.length > 0 ? `Left out: ${formatList(parts)}.` : '';
}

export function IngestedNotice(): ReactNode {
  const { game } = useScope();
  const { data } = useQuery<Ingested | null>({ queryKey: keyOf(game), queryFn: skipToken });
  if (!data) return null;
  return (
    <div role="status" className="relative">
      <Notice tone="good" icon={CircleCheck} className="pr-11">
        <b className="font-semibold">
          Added {plural(data.added, 'attempt')} from {data.file}.
        </b>{' '}
        It holds {plural(data.players, 'player')} and {plural(data.levels, 'level')}. {leftOut(data)}{' '}
        <Link href={pageHref(game, 'pars')} className="link">
          See the par advice
        </Link>
      </Notice>
      {data.warnings.map((warning) => (
        <Notice key={warning} tone="warn" icon={TriangleAlert} className="mt-2">
          {warning}
        </Notice>
      ))}
      <IconButton
        icon={X}
        label="Dismiss"
        size="sm"
        className="absolute top-1 right-1"
        onClick={() => noteIngested(game, null)}
      />
    </div>
  );
}
