import { Download, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { checkLevels, getLevel, publishLevels } from '#protocol/catalog';
import { refresh, useAction } from '@/data/api';
import { client } from '@/data/client';
import { useStartMatch } from '@/data/play';
import { FileButton, readFile } from '@/tuning/file-button';
import { Refused } from '@/tuning/refused';
import { SimulateButton } from '@/tuning/simulate';
import { Button } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { download } from '@/ui/download';
import { plural } from '@/ui/format';
import { toast } from '@/ui/toast';
import { DesignerButton } from './designer-button';
import { useScope } from './scope';

const MOST_NAMED = 8;

/** A file is always checked first, and published only once the designer has read the report. */
function UploadButton(): ReactNode {
  const params = { game: useScope().game };
  const check = useAction(
    async (file: File) => {
      const body = JSON.stringify({ files: [await readFile(file)] });
      return { body, ...(await client.call(checkLevels, { params, body })) };
    },
    { quiet: true },
  );
  const publish = useAction(
    async (body: string) => {
      const { levels } = await client.call(publishLevels, { params, body });
      toast(`Published ${plural(levels.length, 'level')}`, { tone: 'good' });
      check.reset();
      await refresh();
    },
    { quiet: true },
  );
  const close = (): void => [check, publish].forEach((action) => action.reset());
  const checked = check.data;
  return (
    <>
      <FileButton label="Check or upload" busy={check.isPending} onFile={check.mutate} />
      <Dialog
        open={check.isSuccess || check.isError}
        onClose={close}
        title={checked ? 'The file passed its checks' : 'The file was refused'}
        description="Nothing has been published."
        actions={
          <>
            <Button onClick={close}>{checked ? 'Not now' : 'Back'}</Button>
            {checked && (
              <Button variant="primary" busy={publish.isPending} onClick={() => publish.mutate(checked.body)}>
                Publish {plural(checked.levels.length, 'level')}
              </Button>
            )}
          </>
        }
      >
        <div className="flex flex-col gap-3 text-sm whitespace-pre-line">
          {checked && (
            <>
              <p>
                It holds <b className="font-semibold">{checked.levels.slice(0, MOST_NAMED).join(', ')}</b>
                {checked.levels.length > MOST_NAMED && ' and more'}. Publishing replaces any level of the same id for
                new matches; a changed board starts its statistics afresh.
              </p>
              <p className="max-h-60 overflow-auto rounded-control bg-sunken p-3 empty:hidden" tabIndex={0}>
                {checked.report.join('\n') || null}
              </p>
            </>
          )}
          <Refused error={check.error ?? publish.error} />
        </div>
      </Dialog>
    </>
  );
}

export function LevelActions({ id }: { id: string }): ReactNode {
  const { game } = useScope();
  const playtest = useStartMatch(game);
  const save = useAction(async () => {
    const level = await client.call(getLevel, { params: { game, id } });
    download(`${game}-${id}.json`, `${JSON.stringify(level, null, 2)}\n`);
  });
  return (
    <>
      <DesignerButton size="sm" icon={Play} busy={playtest.isPending} onClick={() => playtest.mutate({ level: id })}>
        Playtest
      </DesignerButton>
      <DesignerButton size="sm" icon={Download} busy={save.isPending} onClick={() => save.mutate()}>
        Download
      </DesignerButton>
      <UploadButton />
      <SimulateButton size="sm" level={id} />
    </>
  );
}
