'use client';
import { ListChecks } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { listParAdvice, type ParAdvice } from '#protocol/analytics';
import type { ResponseOf } from '#protocol/route';
import { readParsFile } from '#protocol/results';
import { useAction } from '@/data/api';
import { client } from '@/data/client';
import { Answered, NoPlay } from '@/reports/answered';
import { CsvButton } from '@/reports/csv-button';
import { useLevelSearch } from '@/reports/level-search';
import { Missing } from '@/reports/missing';
import { useLive, useScope } from '@/reports/scope';
import { useWords } from '@/reports/words';
import { Button } from '@/ui/button';
import { Card } from '@/ui/card';
import { formatNumber, formatPercent, plural } from '@/ui/format';
import { LevelPager } from '@/ui/level-pager';
import { EmptyState, Notice, Refused } from '@/ui/states';
import { FileButton, TABLE_FILES } from '../file-button';
import { Proposal, ProposeButton } from '../proposal/proposal';
import { parChanges, useParTarget } from './par-advice';
import { useParDraft, type ParDraft } from './par-draft';
import { DownloadPars, UploadedPars } from './par-files';
import { ParTable } from './par-table';

const PAGE_SIZE = 50;

interface ParsProps {
  answer: ResponseOf<typeof listParAdvice>;
  draft: ParDraft;
}

function headingOf(items: readonly ParAdvice[], reported: boolean): { title: string; description: string } {
  const entered = items.filter(({ currentPar }) => !reported || currentPar > 0);
  const off = entered.filter(({ verdict }) => verdict === 'change').length;
  const lacking = items.length - entered.length;
  const shares = 'Quitters count, so these are shares of everyone who tried.';
  if (entered.length === 0) {
    return {
      title: 'Enter today’s pars to see which are wrong',
      description: `Type them here, or upload a file with the columns level and par. ${shares}`,
    };
  }
  const next =
    lacking > 0
      ? `${plural(lacking, 'level has', 'levels have')} no par entered.`
      : 'Tick the ones to apply, and preview them below.';
  return {
    title: `${formatNumber(off)} of ${formatNumber(entered.length)} pars are worth changing`,
    description: `${shares} ${next}`,
  };
}

function Advice({ answer: { items }, draft, csv }: ParsProps & { csv: ReactNode }): ReactNode {
  const { reported } = useScope().description;
  const [page, setPage] = useState(0);
  const off = items.filter(({ verdict }) => verdict === 'change');
  // A par that is wrong comes first. A level that has none stays in its place, to be typed in order.
  const isWrong = ({ verdict, currentPar }: ParAdvice): boolean =>
    verdict === 'change' && (!reported || currentPar > 0);
  const sorted = items.toSorted((a, b) => Number(isWrong(b)) - Number(isWrong(a)));
  const { found, input } = useLevelSearch(sorted);
  const rows = found ?? sorted;
  const pages = Array.from({ length: Math.ceil(rows.length / PAGE_SIZE) }, (_, index) => {
    const [first, last] = [index * PAGE_SIZE + 1, Math.min(rows.length, (index + 1) * PAGE_SIZE)];
    return `${formatNumber(first)} to ${formatNumber(last)} of ${formatNumber(rows.length)}`;
  });
  const index = page < pages.length ? page : 0;
  return (
    <Card
      flush
      {...headingOf(items, reported)}
      actions={
        <>
          {csv}
          {off.length > 0 && (
            <ProposeButton icon={ListChecks} onClick={() => draft.set(off.map(({ level, par }) => [level, par ?? 0]))}>
              Preview all {formatNumber(off.length)}
            </ProposeButton>
          )}
        </>
      }
    >
      {items.length > PAGE_SIZE && (
        <div className="flex flex-wrap items-center justify-between gap-2 px-4 pb-3 sm:px-5">
          {input}
          {pages.length > 1 && (
            <LevelPager label="Levels shown" className="max-sm:w-full" pages={pages} index={index} onChoose={setPage} />
          )}
        </div>
      )}
      {rows.length > 0 ? (
        <ParTable rows={rows.slice(index * PAGE_SIZE, (index + 1) * PAGE_SIZE)} draft={draft} />
      ) : (
        <EmptyState title="No level has that name" />
      )}
    </Card>
  );
}

/** Stays in view beside a long table, and leads to the proposal under it. */
function DraftBar({ draft }: { draft: ParDraft }): ReactNode {
  return (
    <div className="sticky bottom-16 z-20 mx-auto flex w-fit flex-wrap items-center justify-center gap-2 rounded-card border border-line-strong bg-surface py-2 pr-2 pl-4 text-sm shadow-float md:bottom-4">
      <b className="font-semibold">{plural(draft.changed.length, 'par')} changed</b>
      <Button size="sm" variant="ghost" onClick={() => draft.reset()}>
        Discard
      </Button>
      <ProposeButton>Review</ProposeButton>
    </div>
  );
}

function DraftProposal({ answer: { items, target }, draft }: ParsProps): ReactNode {
  const { description } = useScope();
  const { parRate } = useWords();
  const { changed, source } = draft;
  const advised = new Map(items.map(({ level, par }) => [level, par]));
  const entered = source ? `Pars from ${source.name}` : 'Pars as typed';
  return (
    <Proposal
      changes={parChanges(
        description,
        changed.map(({ level, par }) => [level, par]),
      )}
      inForce={parChanges(
        description,
        changed.map(({ level, was }) => [level, was]),
      )}
      reason={
        changed.every(({ level, par }) => advised.get(level) === par)
          ? `Pars for a ${parRate} of ${formatPercent(target)}`
          : entered
      }
      onSaved={() => draft.reset()}
    />
  );
}

export function ParsPage(): ReactNode {
  const { target, input } = useParTarget('w-56');
  const { game, filter, description } = useScope();
  const request = { params: { game }, query: { ...filter, target } };
  const query = useLive(listParAdvice, request);
  const items = query.data?.items ?? [];
  const played = items.some(({ players, missing }) => players > 0 || missing);
  const noMoves = query.data?.missingFields?.includes('moves');
  const draft = useParDraft(items);
  const upload = useAction(
    async (file: File) => {
      const { pars } = await client.call(readParsFile, { params: { game }, body: file });
      draft.reset({
        name: file.name,
        pars: new Map(Object.entries(pars)),
        keepStrangers: description.reported && !played,
      });
    },
    { quiet: true },
  );
  const csv = <CsvButton name="pars" route={listParAdvice} request={request} />;
  return (
    <>
      <div className="flex flex-wrap items-end justify-between gap-3">
        {input}
        <div className="flex flex-wrap gap-2">
          <FileButton label="Upload pars" accept={TABLE_FILES} busy={upload.isPending} onFile={upload.mutate} />
          {items.some(({ par }) => par !== null) && <DownloadPars items={items} />}
        </div>
      </div>
      <Refused error={upload.error} />
      <Answered query={query}>
        {(answer) => (
          <>
            <UploadedPars draft={draft} />
            {noMoves && <Missing field="moves">Par advice</Missing>}
            {description.reported && draft.waiting > 0 && (
              <Notice>{plural(draft.waiting, 'par is', 'pars are')} saved for levels that have no play yet.</Notice>
            )}
            {!played && !noMoves && !answer.behind && draft.changed.length === 0 && <NoPlay />}
            {!noMoves && (played || (description.reported && items.length > 0)) && (
              <Advice answer={answer} draft={draft} csv={csv} />
            )}
            {draft.changed.length > 0 && (
              <>
                {items.length > 0 && <DraftBar draft={draft} />}
                <DraftProposal answer={answer} draft={draft} />
              </>
            )}
          </>
        )}
      </Answered>
    </>
  );
}
