import { FlaskConical } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Preference } from '#game/levels';
import { checkLevels, publishLevels, type LevelReport } from '#protocol/catalog';
import { readFile } from '@/browser/files';
import { refresh, useAction } from '@/data/api';
import { client } from '@/data/client';
import { RunningNotice, useRunningExperiment } from '@/reports/experiments';
import { useScope } from '@/reports/scope';
import { Button } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { formatList, plural } from '@/ui/format';
import { Refused } from '@/ui/states';
import { toast } from '@/ui/toast';
import { useBaseVersion } from '../base-version';
import type { Subject } from '../experiments/design/arms';
import { TestDialog } from '../experiments/design/test-dialog';
import { FileButton } from '../file-button';
import { NotDone } from '../not-done';
import { WayOut } from '../way-out';
import { useLevelsInPlay } from './levels-in-play';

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

function BoardTest({ subject, open, onClose }: { subject: Subject; open: boolean; onClose: () => void }): ReactNode {
  return <TestDialog subject={subject} base={useBaseVersion()} open={open} onClose={onClose} />;
}

/** A file is always checked first, and published only once the designer has read the report. */
export function UploadButton(): ReactNode {
  const params = { game: useScope().game };
  const [prefer, setPrefer] = useState<Preference>();
  const [testing, setTesting] = useState(false);
  const running = useRunningExperiment();
  const check = useAction(
    async (file: File) => {
      const read = await readFile(file);
      const body = JSON.stringify({ files: [read] });
      return { body, file: read, ...(await client.call(checkLevels, { params, body })) };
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
  const inPlay = useLevelsInPlay(checked !== undefined);
  const testable = !running && checked?.levels.every((id) => inPlay?.some(({ level }) => level === id));
  // An arm takes a file as an upload does by default.
  const overruled = checked?.conflicts.some(({ applies }) => (prefer ?? applies) !== applies);
  // The choice says what these lines do, and stays true when it is changed.
  const report = checked?.report.filter((line) => !checked.conflicts.some(({ name }) => line.startsWith(`${name}:`)));
  return (
    <>
      <FileButton label="Check or upload" busy={check.isPending} onFile={check.mutate} />
      <Dialog
        open={(check.isSuccess || check.isError) && !testing}
        onClose={close}
        title={checked ? 'The file passed its checks' : 'The file was refused'}
        description={!publish.isPending && !publish.isError && 'Nothing has been published.'}
        actions={
          <>
            <Button onClick={close}>{checked ? 'Not now' : 'Back'}</Button>
            {testable && (
              <Button icon={FlaskConical} disabled={overruled} onClick={() => setTesting(true)}>
                Test it first
              </Button>
            )}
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
              {!publish.isError && <RunningNotice />}
              <Choice conflicts={checked.conflicts} prefer={prefer} onPrefer={setPrefer} />
              {testable && overruled && (
                <p className="text-muted">A test cannot make this choice. To test the file, choose as at first.</p>
              )}
            </>
          )}
          <Refused error={check.error} />
          <NotDone error={publish.error} action="Publish">
            <WayOut error={publish.error} />
          </NotDone>
        </div>
      </Dialog>
      {checked && (
        <BoardTest
          open={testing}
          onClose={() => setTesting(false)}
          subject={{
            name: `A new level ${formatList(checked.levels.slice(0, MOST_NAMED))}`,
            changes: {},
            differences: [],
            levels: { file: checked.file, ids: checked.levels },
          }}
        />
      )}
    </>
  );
}
