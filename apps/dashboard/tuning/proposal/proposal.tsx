import { Bot, Rocket, Save } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState, type ComponentProps, type ReactNode } from 'react';
import { getRules } from '#protocol/catalog';
import { newCommandId } from '#protocol/client/command-id';
import { KibitzError } from '#protocol/client/error';
import { previewRules } from '#protocol/tuning';
import { useSettled } from '@/browser/timers';
import { ActionButton } from '@/data/action-button';
import { refresh, useAction, useApi } from '@/data/api';
import { client } from '@/data/client';
import { Outdated } from '@/reports/answered';
import { CsvButton } from '@/reports/csv-button';
import { DesignerButton } from '@/reports/designer-button';
import { pageHref } from '@/reports/pages';
import { useScope } from '@/reports/scope';
import { SimulateButton } from '@/reports/simulate';
import { useWords } from '@/reports/words';
import { Button } from '@/ui/button';
import { Card } from '@/ui/card';
import { Input } from '@/ui/field';
import { Loading, Notice, Refused } from '@/ui/states';
import { toast } from '@/ui/toast';
import { isUnanswered, NotDone } from '../not-done';
import { RuleDiff } from '../rule-diff';
import { withChanges, type Changes } from '../rule-values';
import { Preview } from './preview';
import { publishVersion, type Publication } from './publish';

const ANCHOR = 'proposal';

/** Makes a proposal, and takes the reader to it, as it may be below the fold. */
export function ProposeButton({
  onClick,
  ...rest
}: ComponentProps<typeof Button> & { onClick?: () => void }): ReactNode {
  const propose = (): void => {
    onClick?.();
    requestAnimationFrame(() => {
      const proposal = document.getElementById(ANCHOR);
      proposal?.focus({ preventScroll: true });
      proposal?.scrollIntoView({ block: 'center' });
    });
  };
  return <Button size="sm" variant="primary" onClick={propose} {...rest} />;
}

function OnHistory({ changes }: { changes: Changes }): ReactNode {
  const { game, filter, description } = useScope();
  const wanted = JSON.stringify(changes);
  const asked = useSettled(wanted);
  const request = { params: { game }, query: filter, body: { changes: JSON.parse(asked) as Changes } };
  const { data, error, isPlaceholderData } = useApi(previewRules, request, { keepPrevious: true });
  if (error instanceof KibitzError && error.code === 'needs-simulation') {
    const changesPlay = Object.keys(changes).some((rule) => description.affects[rule] === 'play');
    return (
      <Notice icon={Bot}>
        {changesPlay ? 'This changes play itself' : 'The game gives no way to score this again'}, so past moves say
        nothing about it.
        {description.has.simulation && ' Try it on simulated players.'}
      </Notice>
    );
  }
  if (error) return <Refused error={error} />;
  if (!data) return <Loading label="Re-scoring recorded play" />;
  return (
    <div className="flex flex-col gap-3">
      <Outdated when={isPlaceholderData || asked !== wanted}>
        <Preview answer={data} action={<CsvButton name="preview" route={previewRules} request={request} />} />
      </Outdated>
    </div>
  );
}

interface ProposalProps {
  changes: Changes;
  /** Values in force that the rules leave to the levels, to show as what the changes replace. */
  inForce?: Changes;
  /** Used when the designer writes no note. */
  reason?: string;
  /** The level that a trial with simulated players keeps to. */
  level?: string;
  /** A reported game's page stays open, as there is no prediction to watch in History. */
  onSaved?: () => void;
}

/** The end of every way to a change: see it on recorded play, then publish it. */
export function Proposal({ changes, inForce = {}, reason = '', level, onSaved }: ProposalProps): ReactNode {
  const {
    game,
    current,
    filter,
    description: { reported },
  } = useScope();
  const words = useWords();
  const router = useRouter();
  // Held from when the work began, so that what another designer publishes meanwhile is not overwritten unseen.
  const [baseVersion, setBaseVersion] = useState(current.version);
  const [note, setNote] = useState('');
  const publish = useAction(
    async (body: Publication) => {
      const version = await publishVersion(game, body);
      if (reported) {
        await refresh();
        toast('Pars saved', { tone: 'good', detail: 'The advice now goes by them. Your game is unchanged.' });
        return onSaved?.();
      }
      toast(`Version ${version} is live`, {
        tone: 'good',
        detail: 'New matches use it; earlier ones keep their scores.',
      });
      router.push(pageHref(game, 'history', { population: filter.population }));
      void refresh();
    },
    { quiet: true },
  );
  const send = (): void => {
    const { error, variables: sent } = publish;
    const again = sent && isUnanswered(error) && JSON.stringify(sent.changes) === JSON.stringify(changes);
    publish.mutate(
      again ? sent : { ...filter, baseVersion, changes, note: note.trim() || reason, commandId: newCommandId() },
    );
  };
  const stale = publish.error instanceof KibitzError && publish.error.status === 409;
  const rebase = async (): Promise<void> => {
    await refresh();
    setBaseVersion((await client.call(getRules, { params: { game } })).version);
    publish.reset();
  };
  const before = withChanges(current.rules, inForce);
  return (
    <Card
      title={`Preview and ${words.publish.toLowerCase()}`}
      description={
        reported
          ? 'Saving records these pars in Kibitz, as the ones that your game has. It changes nothing in the game itself.'
          : 'Nothing changes for players until you publish.'
      }
    >
      <div id={ANCHOR} tabIndex={-1} className="flex flex-col gap-4 outline-none">
        <RuleDiff before={before} after={withChanges(before, changes)} />
        <OnHistory changes={changes} />
        <NotDone error={publish.error} action={words.publish} refused={reported ? 'Not saved.' : undefined}>
          {stale && (
            <ActionButton size="sm" action={rebase}>
              Preview on the newest version
            </ActionButton>
          )}
        </NotDone>
        <div className="flex flex-wrap items-end gap-2 border-t pt-4">
          <Input
            label="Note"
            className="flex-1 basis-72"
            maxLength={2000}
            placeholder={reason || 'Why this change?'}
            value={note}
            onChange={({ target }) => setNote(target.value)}
          />
          <div className="ml-auto flex flex-wrap justify-end gap-2">
            <SimulateButton changes={changes} level={level} />
            <DesignerButton variant="primary" icon={reported ? Save : Rocket} busy={publish.isPending} onClick={send}>
              {words.publish}
            </DesignerButton>
          </div>
        </div>
      </div>
    </Card>
  );
}
