import { useState, type ReactNode } from 'react';
import type { Preference } from '#game/levels';
import { checkLevels, publishLevels, type LevelReport } from '#protocol/catalog';
import { readFile } from '@/browser/files';
import { refresh, useAction } from '@/data/api';
import { client } from '@/data/client';
import { useScope } from '@/reports/scope';
import { Button } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { plural } from '@/ui/format';
import { Refused } from '@/ui/states';
import { toast } from '@/ui/toast';
import { FileButton } from '../file-button';
import { NotDone } from '../not-done';

const MOST_NAMED = 8;

const CHOICES: readonly (readonly [Preference, string])[] = [
  ['tuned', 'Keep what was tuned'],
  ['file', 'Use the file’s'],
];

interface ChoiceProps extends Pick<LevelReport, 'conflicts'> {
  prefer: Preference | undefined;
  onPrefer: (prefer: Preference) => void;
}

function Choice({ conflicts, prefer, onPrefer }: ChoiceProps): ReactNode {
  if (conflicts.length === 0) return null;
  return (
    <fieldset className="flex flex-col gap-2">
      <legend className="mb-2 font-semibold">The file and your tuning disagree. Which should players get?</legend>
      {CHOICES.map(([whose, label]) => (
        <label
          key={whose}
          className="flex gap-2.5 rounded-control border p-2.5 has-checked:border-accent has-checked:bg-accent-soft"
        >
          <input
            type="radio"
            name="prefer"
            className="mt-0.5 size-4 shrink-0"
            checked={conflicts.every(({ applies }) => (prefer ?? applies) === whose)}
            onChange={() => onPrefer(whose)}
          />
          <span>
            <b className="block font-semibold">{label}</b>
            {conflicts.map((conflict) => `${conflict.name}: ${conflict[whose]}`).join(', ')}
          </span>
        </label>
      ))}
    </fieldset>
  );
}

/** A file is always checked first, and published only once the designer has read the report. */
export function UploadButton(): ReactNode {
  const params = { game: useScope().game };
  const [prefer, setPrefer] = useState<Preference>();
  const check = useAction(
    async (file: File) => {
      const body = JSON.stringify({ files: [await readFile(file)] });
      return { body, ...(await client.call(checkLevels, { params, body })) };
    },
    { quiet: true },
  );
  const publish = useAction(
    async (body: string) => {
      const { levels, conflicts } = await client.call(publishLevels, { params, query: { prefer }, body });
      const detail = conflicts.map((conflict) => `${conflict.name} is ${conflict[conflict.applies]}.`).join(' ');
      toast(`Published ${plural(levels.length, 'level')}`, { tone: 'good', detail });
      check.reset();
      setPrefer(undefined);
      await refresh();
    },
    { quiet: true },
  );
  const close = (): void => {
    check.reset();
    publish.reset();
    setPrefer(undefined);
  };
  const checked = check.data;
  // The choice says what these lines do, and stays true when it is changed.
  const report = checked?.report.filter((line) => !checked.conflicts.some(({ name }) => line.startsWith(`${name}:`)));
  return (
    <>
      <FileButton label="Check or upload" busy={check.isPending} onFile={check.mutate} />
      <Dialog
        open={check.isSuccess || check.isError}
        onClose={close}
        title={checked ? 'The file passed its checks' : 'The file was refused'}
        description={!publish.isPending && !publish.isError && 'Nothing has been published.'}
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
                new matches, and a changed board starts its difficulty afresh. History can roll it back.
              </p>
              <p className="max-h-60 overflow-auto rounded-control bg-sunken p-3 empty:hidden" tabIndex={0}>
                {report?.join('\n') || null}
              </p>
              <Choice conflicts={checked.conflicts} prefer={prefer} onPrefer={setPrefer} />
            </>
          )}
          <Refused error={check.error} />
          <NotDone error={publish.error} action="Publish" />
        </div>
      </Dialog>
    </>
  );
}
