import { Archive } from 'lucide-react';
import type { ReactNode } from 'react';
import { listIngests, withdrawIngest, type Ingest } from '#protocol/results';
import { setUrl, useUrlChoice } from '@/browser/url';
import { usePages } from '@/data/api';
import { client } from '@/data/client';
import { useServerNow } from '@/data/connection';
import { useScope } from '@/reports/scope';
import { ConfirmChange } from '@/tuning/confirm-change';
import { Card } from '@/ui/card';
import { formatNumber, plural } from '@/ui/format';
import { Ago, Badge } from '@/ui/inline';
import { EmptyState, Paged, Progress } from '@/ui/states';
import { Tabs } from '@/ui/tabs';
import { noteIngested } from './ingested';

const REFRESH_MS = 2000;
const PAGE_SIZE = 10;
/** An unfinished ingest that has been still for so long was most likely cut short. */
const STALLED_MS = 60_000;

const SOURCES = [
  { value: 'file', label: 'Files' },
  { value: 'post', label: 'Posted' },
] as const;

function Unfinished({ added, rows, updatedAt }: Ingest): ReactNode {
  const stalled = useServerNow(REFRESH_MS) - Date.parse(updatedAt) > STALLED_MS;
  return (
    <div className="mt-1.5 flex flex-col gap-1 text-muted">
      <Progress label="Attempts stored" value={added} max={rows} />
      {stalled ? 'It seems to have been cut short. Ingest the same file again to add the rest.' : 'Still being stored.'}
    </div>
  );
}

function IngestRow({ ingest }: { ingest: Ingest }): ReactNode {
  const { game } = useScope();
  const { id, file, at, state, rows, added } = ingest;
  const name = file ?? 'Posted results';
  const withdraw = async (): Promise<{ report: string[] }> => {
    await client.call(withdrawIngest, { params: { game, id } });
    noteIngested(game, null);
    return { report: ['Its attempts leave the figures in a moment.'] };
  };
  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-3 text-sm sm:px-5">
      <div className="min-w-0 flex-1 basis-40">
        <bdi className="block font-semibold wrap-anywhere">{name}</bdi>
        <span className="text-muted">
          <Ago time={at} /> · added{' '}
          {added === rows ? plural(added, 'attempt') : `${formatNumber(added)} of ${plural(rows, 'attempt')}`}
        </span>
        {state === 'unfinished' && <Unfinished {...ingest} />}
      </div>
      {state === 'withdrawn' ? (
        <Badge>Withdrawn</Badge>
      ) : (
        <ConfirmChange
          label="Withdraw"
          icon={Archive}
          question={`Withdraw ${file ?? 'these posted results'}?`}
          done={`Withdrew ${name}`}
          refused="Not withdrawn."
          change={withdraw}
        >
          This takes the {plural(added, 'attempt')} that it added out of every figure, even if a later file holds them
          too. They can be ingested again. Your pars stay as they are.
        </ConfirmChange>
      )}
    </li>
  );
}

export function IngestList(): ReactNode {
  const source = useUrlChoice('source', ['post']) ?? 'file';
  const request = { params: { game: useScope().game }, query: { source, limit: PAGE_SIZE } } as const;
  const list = usePages(listIngests, request, { refetchInterval: REFRESH_MS });
  const empty =
    source === 'file' ? (
      <EmptyState title="No file has been ingested" />
    ) : (
      <EmptyState title="No results have been posted">Your backend can post them as they happen.</EmptyState>
    );
  return (
    <Card
      flush
      title="Ingests"
      description="The newest first."
      actions={<Tabs label="Source" value={source} options={SOURCES} onChange={(to) => setUrl({ source: to })} />}
    >
      <Paged list={list} empty={empty}>
        {(ingests) => (
          <ol aria-label="Ingests" className="divide-y border-t">
            {ingests.map((ingest) => (
              <IngestRow key={ingest.id} ingest={ingest} />
            ))}
          </ol>
        )}
      </Paged>
    </Card>
  );
}
