import { Play, Redo2, TriangleAlert, Undo2, Upload } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { draftsAreSaved, type KeptDraft } from '@/data/drafts';
import { usePlaytest } from '@/data/playtest';
import type { DraftProps, EditorPart } from '@/game-ui/editor-part';
import { pageHref } from '@/reports/pages';
import { useScope } from '@/reports/scope';
import { Button, IconButton } from '@/ui/button';
import { Card } from '@/ui/card';
import { ignoreSecondClick } from '@/ui/double-click';
import { Input } from '@/ui/field';
import { PageHeader } from '@/ui/page';
import { Notice } from '@/ui/states';
import { AnswersCard, triedMove, type Shown } from '../answers/answers-card';
import { Curve } from '../answers/curve';
import { useAnswers } from '../answers/examination';
import { Verdict } from '../answers/verdict';
import { SuggestedFixes } from '../fixes';
import { idOf, nameOf } from '../part';
import { Easel, Preview } from './easel';
import { useHistory } from './history';
import { describeConflict, PublishDialog } from './publish';

function Par({ draft, edit, suggested }: DraftProps & { suggested: number | null | undefined }): ReactNode {
  return (
    <Input
      label="Par"
      type="number"
      min={1}
      hint="Left empty, it follows the suggested par."
      placeholder={suggested?.toString()}
      value={(draft.par as number | null) ?? ''}
      onChange={({ target }) => edit({ par: target.value === '' ? null : Number(target.value) }, 'par')}
    />
  );
}

interface WorkbenchProps {
  kept: KeptDraft;
  part: EditorPart;
  onPublished: () => void;
}

/** One draft, with all that edits and judges it. */
export function Workbench({ kept, part, onPublished }: WorkbenchProps): ReactNode {
  const { game, description, chosen } = useScope();
  const { draft, baseVersion } = kept.present;
  const { edit, undo, redo } = useHistory(kept.key);
  const answers = useAnswers(game, draft);
  const { current, latest } = answers;
  const board = useRef<HTMLElement>(null);
  const playtest = usePlaytest();
  const [publishing, setPublishing] = useState(false);
  // A move belongs to the draft that it was found for.
  const text = JSON.stringify(draft);
  const [picked, setPicked] = useState<{ text: string; shown?: Shown }>();
  if (picked && picked.text !== text) setPicked(undefined);
  const shown = picked?.shown;
  const tried = current && shown && triedMove(current, shown);
  const show = (next?: Shown): void => {
    setPicked({ text, shown: next });
    // On a phone, the list of losing moves is a screen below the board.
    if (next?.list === 'losing') board.current?.scrollIntoView({ block: 'nearest' });
  };
  const faulty = typeof current?.fault === 'string';
  const askToPublish = (): void => {
    ignoreSecondClick();
    setPublishing(true);
  };

  const fields = (
    <Card title="Level">
      <div className="flex flex-col gap-3">
        <part.Fields draft={draft} edit={edit} />
        {'par' in draft && <Par draft={draft} edit={edit} suggested={current?.suggestedPar} />}
      </div>
    </Card>
  );
  const { painting } = part;
  return (
    <>
      <PageHeader
        title={nameOf(draft)}
        back={{ href: pageHref(game, 'editor', chosen), label: `${description.title} editor` }}
      >
        {baseVersion === null ? 'A draft of a new level' : 'A draft of a published level'}, kept in this browser.
      </PageHeader>
      {/* On a phone the upper row slides under the header, which leaves room for the board. */}
      <div className="sticky top-[calc(var(--header)-3rem)] z-20 sm:top-(--header) -mt-4 mb-2 flex flex-wrap items-center gap-x-1 gap-y-2 bg-page py-2">
        <IconButton icon={Undo2} label="Undo" aria-keyshortcuts="Control+Z" disabled={!kept.past[0]} onClick={undo} />
        <IconButton icon={Redo2} label="Redo" aria-keyshortcuts="Control+Y" disabled={!kept.future[0]} onClick={redo} />
        <Verdict answers={answers} />
        <div className="ml-auto flex gap-2 max-sm:-order-1 max-sm:w-full max-sm:*:flex-1">
          <Button icon={Play} busy={playtest.isPending} disabled={faulty} onClick={() => playtest.mutate(kept)}>
            Playtest
          </Button>
          <Button variant="primary" icon={Upload} disabled={faulty} onClick={askToPublish}>
            Publish
          </Button>
        </div>
      </div>
      <div className="flex flex-col gap-4">
        {!draftsAreSaved() && (
          <Notice tone="bad" icon={TriangleAlert}>
            This browser’s storage is full or blocked, so the draft will be lost when the page closes. Publish it, or
            discard other drafts.
          </Notice>
        )}
        {latest && latest.version !== baseVersion && !publishing && (
          <Notice tone="warn" icon={TriangleAlert}>
            {describeConflict(kept.present)}{' '}
            <button type="button" className="link" onClick={askToPublish}>
              See theirs
            </button>
          </Notice>
        )}
        <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(0,6fr)_minmax(0,5fr)]">
          <div className="lg:sticky lg:top-[calc(var(--header)+3.5rem)]">
            {painting ? (
              <Easel ref={board} {...{ painting, part, draft, edit, answers, tried }} onDraw={() => show()} />
            ) : (
              fields
            )}
          </div>
          <div className="flex flex-col gap-4">
            {!painting && <Preview ref={board} {...{ part, answers, tried }} />}
            <AnswersCard {...{ answers, part, shown }} onShow={show} />
            <Curve id={idOf(draft)} score={answers.score} />
            {painting && fields}
          </div>
        </div>
        {baseVersion !== null && <SuggestedFixes id={idOf(draft)} />}
      </div>
      {publishing && (
        <PublishDialog {...{ kept, part, onPublished }} examination={current} onClose={() => setPublishing(false)} />
      )}
    </>
  );
}
