import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Draft } from '#game/editing';
import { KibitzError } from '#protocol/client/error';
import { examineDraft, getDraft, publishDraft, type Examination } from '#protocol/editor';
import { Thumbnail } from '@/board/thumbnail';
import { useAction } from '@/data/api';
import { client } from '@/data/client';
import { changeDraft, keepDraft, readDrafts, type KeptDraft, type Revision } from '@/data/drafts';
import type { EditorPart } from '@/game-ui/editor-part';
import { NotDone } from '@/tuning/not-done';
import { Button } from '@/ui/button';
import { CloseButton, Dialog } from '@/ui/dialog';
import { formatList, sentenceCase } from '@/ui/format';
import { Loaded } from '@/ui/states';
import { toast } from '@/ui/toast';
import { idOf, nameOf } from '../part';

type Publication = Pick<Revision, 'draft' | 'baseVersion'>;

interface PublishProps {
  kept: KeptDraft;
  part: EditorPart;
  examination: Examination | undefined;
  onPublished: () => void;
  onClose: () => void;
}

export function describeConflict({ draft, baseVersion }: Publication): string {
  return baseVersion === null
    ? `Another level has been published as ${idOf(draft)} since this draft was started.`
    : `Level ${idOf(draft)} has been changed, moved or withdrawn since this draft was started.`;
}

/** The draft takes a free id before it is sent, so that sending it again cannot make a second level. */
async function asNewLevel({ game, key, present }: KeptDraft, { identity }: EditorPart): Promise<Publication> {
  const { draft: free } = await client.call(getDraft, {
    params: { game, id: idOf(present.draft) },
    query: { copy: true },
  });
  const untitled = /^Level \d+$/.test(String(present.draft.title));
  const names = untitled ? [...identity, 'title'] : identity;
  const draft = { ...present.draft, ...Object.fromEntries(names.map((name) => [name, free[name]])) };
  const renamed = { ...present, draft, baseVersion: null };
  changeDraft(key, (kept) => ({
    ...kept,
    origin: 'renamed',
    present: renamed,
    past: [kept.present, ...kept.past],
    future: [],
  }));
  return renamed;
}

function Side({ name, draft, view, part }: { name: string; draft: Draft; view: unknown; part: EditorPart }): ReactNode {
  return (
    <figure className="min-w-0 rounded-control border p-2">
      <figcaption className="wrap-anywhere">
        <b className="font-semibold">{name}:</b> {nameOf(draft)}
      </figcaption>
      {view !== null && view !== undefined && (
        <Thumbnail>
          <part.Canvas view={view} />
        </Thumbnail>
      )}
    </figure>
  );
}

function differences(theirs: Draft, yours: Draft): string {
  const names = Object.keys(theirs).filter((name) => JSON.stringify(theirs[name]) !== JSON.stringify(yours[name]));
  if (names.length === 0) return 'They are the same, so this draft may have been published already.';
  return `They differ in ${formatList(names.map((name) => sentenceCase(name).toLowerCase()))}.`;
}

/** Asks before publishing. If someone else has changed the level, it shows theirs, and only that can be overwritten. */
export function PublishDialog({ kept, part, examination, onPublished, onClose }: PublishProps): ReactNode {
  const { game, present } = kept;
  const { draft, baseVersion } = present;
  const publish = useAction(
    async (choose: () => Publication | Promise<Publication>) => {
      const chosen = await choose();
      const body = { draft: chosen.draft, baseVersion: chosen.baseVersion };
      const { report, version } = await client.call(publishDraft, { params: { game }, body });
      toast(`${nameOf(chosen.draft)} is published`, { tone: 'good', detail: report.join(' ') });
      const latest = readDrafts().find(({ key }) => key === kept.key);
      if (!latest || JSON.stringify(latest.present.draft) === JSON.stringify(chosen.draft)) return onPublished();
      // It was edited while it was on its way, so it goes on as a draft of what has just been published.
      keepDraft({ ...latest, present: { ...latest.present, baseVersion: version }, past: [], future: [] });
      onClose();
    },
    { quiet: true },
  );
  const refused = publish.error instanceof KibitzError && publish.error.code === 'level-changed';
  const conflict = refused || (examination !== undefined && examination.version !== baseVersion);
  const theirs = useQuery({
    queryKey: ['theirs', game, draft.id, publish.submittedAt],
    queryFn: async () => {
      const level = await client.call(getDraft, { params: { game, id: idOf(draft) } });
      const { view } = await client.call(examineDraft, { params: { game }, body: { draft: level.draft } });
      return { ...level, view };
    },
    enabled: conflict && !publish.isPending && !publish.isSuccess,
    staleTime: Infinity,
    gcTime: 0,
  });
  // The other level is then unrelated, and may well be the designer's own.
  const idTaken = baseVersion === null;
  const busy = publish.isPending || publish.isSuccess;
  const ready = examination?.fault === null;
  // A par that the draft leaves alone may give way to a tuned one.
  const par = draft.par === null || present.ownPar ? examination?.completed?.par : null;

  const choices = conflict ? (
    <>
      {!idTaken && (
        <Button
          variant="danger"
          busy={false}
          disabled={busy || !ready || !theirs.data}
          onClick={() => publish.mutate(() => ({ draft, baseVersion: theirs.data?.baseVersion ?? null }))}
        >
          Overwrite theirs
        </Button>
      )}
      <Button
        variant="primary"
        busy={busy}
        disabled={!ready}
        onClick={() => publish.mutate(() => asNewLevel(kept, part))}
      >
        Publish as a new level
      </Button>
    </>
  ) : (
    <Button variant="primary" busy={busy} onClick={() => publish.mutate(() => present)}>
      Publish
    </Button>
  );
  return (
    <Dialog
      open
      wide={conflict}
      onClose={onClose}
      title={
        conflict
          ? idTaken
            ? 'Its id has been taken'
            : 'This level has changed meanwhile'
          : `Publish ${nameOf(draft)}?`
      }
      actions={
        <>
          <CloseButton>Not now</CloseButton>
          {choices}
        </>
      }
    >
      <div className="flex flex-col gap-3 text-sm">
        {conflict ? (
          <>
            <p>
              {describeConflict(present)}{' '}
              {idTaken ? 'Yours can take the next free id.' : 'If you overwrite theirs, History can bring it back.'}
            </p>
            {!busy && (
              <Loaded query={theirs}>
                {(level) => (
                  <>
                    <div className="grid grid-cols-2 gap-3">
                      <Side name="Theirs" draft={level.draft} view={level.view} part={part} />
                      <Side name="Yours" draft={draft} view={examination?.view} part={part} />
                    </div>
                    <p className="text-muted">{differences(level.draft, examination?.completed ?? draft)}</p>
                  </>
                )}
              </Loaded>
            )}
          </>
        ) : (
          <p>
            {baseVersion === null ? 'It becomes a new level' : 'It replaces the published level'}
            {typeof par === 'number' && `, with a par of ${par}`}. Matches under way stay as they are, and History can
            roll it back.
          </p>
        )}
        {!refused && <NotDone error={publish.error} action="Publish" />}
      </div>
    </Dialog>
  );
}
