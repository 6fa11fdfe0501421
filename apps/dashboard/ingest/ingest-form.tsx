import { LoaderCircle, Upload } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useRef, useState, type ReactNode } from 'react';
import { KibitzError } from '#protocol/client/error';
import { ingestFile, listIngests, RESULT_FIELDS, type FilePreview, type IngestSummary } from '#protocol/results';
import { refresh, useAction, useApi } from '@/data/api';
import { client } from '@/data/client';
import { pageHref } from '@/reports/pages';
import { useScope } from '@/reports/scope';
import { Button, ButtonLink } from '@/ui/button';
import { ignoreSecondClick } from '@/ui/double-click';
import { formatNumber } from '@/ui/format';
import { Notice, Progress } from '@/ui/states';
import { ColumnMatcher, FirstRows } from './column-matcher';
import { columnOptions, faultOf, openingColumns, rememberColumns, type Columns } from './columns';
import { leftOut, noteIngested } from './ingested';
import { BadRows, IngestRefusal, type Readings } from './refusal';
import { packed } from './upload';

const PROGRESS_MS = 500;
const LONGEST_NAME = 255;

type Choices = Readings & { skipBadRows?: boolean };

interface Outcome {
  readonly summary: IngestSummary;
  /** Bad rows stopped it, so the summary is a dry run's. */
  readonly stopped: boolean;
}

/** The server checks a whole file before it stores any of it, and only then is there something to count. */
function Working({ name }: { name: string }): ReactNode {
  const request = { params: { game: useScope().game }, query: { source: 'file', limit: 1 } } as const;
  const { data, isFetchedAfterMount } = useApi(listIngests, request, { refetchInterval: PROGRESS_MS });
  const newest = isFetchedAfterMount ? data?.items[0] : undefined;
  const storing = newest?.state === 'unfinished' && newest.file === name ? newest : undefined;
  return (
    <div role="status" className="flex flex-1 basis-56 flex-col gap-1.5 text-sm text-muted">
      {storing ? (
        <>
          <Progress label="Attempts stored" value={storing.added} max={storing.rows} />
          Stored {formatNumber(storing.added)} of {formatNumber(storing.rows)}. It goes on if you leave.
        </>
      ) : (
        <span className="flex items-center gap-2">
          <LoaderCircle aria-hidden className="size-4 shrink-0 animate-spin" />
          Sending the file, and checking every row…
        </span>
      )}
    </div>
  );
}

function NothingNew({ summary }: { summary: IngestSummary }): ReactNode {
  const { game } = useScope();
  return (
    <div role="status">
      <Notice>
        <b className="font-semibold">Nothing in this file was new.</b> {leftOut(summary) || 'It has no rows.'}
        <div className="mt-2">
          <ButtonLink size="sm" href={pageHref(game, 'difficulty')}>
            See the levels
          </ButtonLink>
        </div>
      </Notice>
    </div>
  );
}

interface IngestFormProps {
  file: File;
  preview: FilePreview;
  onBusy: (busy: boolean) => void;
}

/** From a file's first rows to its attempts in the charts. */
export function IngestForm({ file, preview, onBusy }: IngestFormProps): ReactNode {
  const { game } = useScope();
  const router = useRouter();
  const [columns, setColumns] = useState(() => openingColumns(game, preview));
  const [tried, setTried] = useState(false);
  const form = useRef<HTMLDivElement>(null);
  const sent = useRef<Blob>(null);
  const name = file.name.slice(-LONGEST_NAME);

  const ingest = useAction(
    async (choices: Choices): Promise<Outcome> => {
      const body = (sent.current ??= await packed(file));
      const query = { name, ...columnOptions(columns, preview), ...choices };
      try {
        const summary = await client.call(ingestFile, { params: { game }, query, body });
        rememberColumns(game, preview, columns);
        if (summary.added > 0) noteIngested(game, { ...summary, file: file.name });
        void refresh();
        return { summary, stopped: false };
      } catch (error) {
        if (!(error instanceof KibitzError && error.code === 'bad-rows')) throw error;
        const dryRun = { ...query, dryRun: true, skipBadRows: true };
        return { summary: await client.call(ingestFile, { params: { game }, query: dryRun, body }), stopped: true };
      }
    },
    { quiet: true },
  );
  const { data, error, isPending, variables: choices } = ingest;
  const send = (more: Choices = {}): void => {
    setTried(true);
    if (RESULT_FIELDS.some((field) => faultOf(columns, field))) {
      requestAnimationFrame(() => form.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus());
      return;
    }
    ignoreSecondClick();
    onBusy(true);
    // Only called while this form is on show, so that one who has gone elsewhere is left there.
    const onSettled = (outcome: Outcome | undefined): void => {
      onBusy(false);
      if (outcome && !outcome.stopped && outcome.summary.added > 0) router.push(pageHref(game, 'difficulty'));
    };
    ingest.mutate({ ...choices, ...more }, { onSettled });
  };
  const rematch = (next: Columns): void => {
    setColumns(next);
    ingest.reset();
  };

  const nothingNew = data && !data.stopped && data.summary.added === 0;
  const busy = isPending || (data?.stopped === false && !nothingNew);
  return (
    <div ref={form} className="flex flex-col gap-4">
      {!columns.won && preview.headers.some((header) => /^\s*par\s*$/i.test(header)) && (
        <Notice>This looks like a file of pars. Upload those on the Pars tab.</Notice>
      )}
      <FirstRows preview={preview} columns={columns} />
      <ColumnMatcher preview={preview} columns={columns} tried={tried} disabled={busy} onChange={rematch} />
      <IngestRefusal error={error} onAnswer={send} />
      {nothingNew && <NothingNew summary={data.summary} />}
      {data?.stopped ? (
        <BadRows counted={data.summary} onSkip={() => send({ skipBadRows: true })} />
      ) : (
        <div className="flex flex-wrap items-center justify-end gap-4 border-t pt-4">
          {isPending ? (
            <Working name={name} />
          ) : (
            <p className="flex-1 basis-56 text-sm text-muted">
              Attempts that Kibitz already has are left out, and an ingest can be withdrawn.
            </p>
          )}
          <Button variant="primary" icon={Upload} busy={busy} onClick={() => send()}>
            Ingest
          </Button>
        </div>
      )}
    </div>
  );
}
