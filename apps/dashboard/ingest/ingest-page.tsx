'use client';
import { useState, type ReactNode } from 'react';
import { previewResults } from '#protocol/results';
import { useAction } from '@/data/api';
import { client } from '@/data/client';
import { useSession } from '@/data/session';
import { StaffOnly } from '@/data/staff-only';
import { useScope } from '@/reports/scope';
import { FileButton, TABLE_FILES } from '@/tuning/file-button';
import { Button } from '@/ui/button';
import { Card } from '@/ui/card';
import { Loading } from '@/ui/states';
import { toast } from '@/ui/toast';
import { ErasePlayer } from './erase-player';
import { DropZone, useDroppedFile } from './file-drop';
import { IngestForm } from './ingest-form';
import { IngestList } from './ingest-list';
import { FileRefusal } from './refusal';
import { PREVIEW_BYTES } from './upload';

/** The button that had the focus has gone. */
const takeFocus = (element: HTMLElement | null): void => element?.focus();

function NewFile(): ReactNode {
  const { game } = useScope();
  const [busy, setBusy] = useState(false);
  const preview = useAction(
    async (file: File) => {
      const body = new Uint8Array(await file.slice(0, PREVIEW_BYTES).arrayBuffer());
      return client.call(previewResults, { params: { game }, body });
    },
    { quiet: true },
  );
  const { variables: file, data, error, isPending, submittedAt } = preview;
  const over = useDroppedFile((dropped) =>
    busy ? toast('Wait until this ingest has ended', { tone: 'warn' }) : preview.mutate(dropped),
  );
  if (!file) return <DropZone over={over} onFile={preview.mutate} />;
  return (
    <Card
      className={over ? 'outline-2 outline-accent' : undefined}
      title={
        <bdi ref={takeFocus} tabIndex={-1} className="wrap-anywhere outline-none">
          {file.name}
        </bdi>
      }
      description={data && 'These are its first rows.'}
      actions={
        <>
          <FileButton label="Choose another" accept={TABLE_FILES} disabled={busy} onFile={preview.mutate} />
          <Button size="sm" variant="ghost" disabled={busy} onClick={preview.reset}>
            Close
          </Button>
        </>
      }
    >
      {isPending && <Loading label="Reading its first rows" />}
      <FileRefusal error={error} />
      {data && <IngestForm key={submittedAt} file={file} preview={data} onBusy={setBusy} />}
    </Card>
  );
}

export function IngestPage(): ReactNode {
  const { may } = useSession();
  return (
    <>
      <StaffOnly access="designer" title="Only designers and admins can bring play in">
        <NewFile />
        <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_25rem]">
          <IngestList />
          <StaffOnly access="support" title="Only support and admins can erase a player">
            <ErasePlayer />
          </StaffOnly>
        </div>
      </StaffOnly>
      {may('support') && !may('designer') && <ErasePlayer />}
    </>
  );
}
