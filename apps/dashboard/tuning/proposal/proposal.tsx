import { Bot, CalendarClock, Rocket, Save } from 'lucide-react';
import { useState, type ComponentProps, type ReactNode } from 'react';
import { newCommandId } from '#protocol/client/command-id';
import { KibitzError } from '#protocol/client/error';
import { previewRules } from '#protocol/tuning';
import { useSettled } from '@/browser/timers';
import { useApi } from '@/data/api';
import { Outdated } from '@/reports/answered';
import { CsvButton } from '@/reports/csv-button';
import { DesignerButton } from '@/reports/designer-button';
import { ExperimentLink, useRunningExperiment } from '@/reports/experiments';
import { useScope } from '@/reports/scope';
import { SimulateButton } from '@/reports/simulate';
import { useWords } from '@/reports/words';
import { Button } from '@/ui/button';
import { Card } from '@/ui/card';
import { Input } from '@/ui/field';
import { Loading, Notice, Refused } from '@/ui/states';
import { useBaseVersion } from '../base-version';
import { TestButton } from '../experiments/design/test-dialog';
import { isUnanswered, NotDone } from '../not-done';
import { RuleChanges } from '../rule-diff';
import { differs, ruleValues, withChanges, type Changes } from '../rule-values';
import { WayOut } from '../way-out';
import { Preview } from './preview';
import { usePublish, type Publication } from './publish';
import { useTiming } from './timing';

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

/** The end of every way to a change: see it on recorded play, then test it, schedule it or publish it. */
export function Proposal({ changes, inForce = {}, reason = '', level, onSaved }: ProposalProps): ReactNode {
  const { current, filter, description } = useScope();
  const { reported } = description;
  const words = useWords();
  const running = useRunningExperiment();
  const base = useBaseVersion();
  const timing = useTiming();
  const [note, setNote] = useState('');
  const publish = usePublish(onSaved);
  const send = (): void => {
    const { times } = timing;
    const { error, variables: sent } = publish;
    const what = (body: Partial<Publication>): string => JSON.stringify([body.changes, body.startsAt, body.endsAt]);
    if (sent && isUnanswered(error) && what(sent) === what({ changes, ...times })) return publish.mutate(sent);
    if (!timing.check()) return;
    const body = { baseVersion: base.version, changes, note: note.trim() || reason, commandId: newCommandId() };
    publish.mutate({ ...filter, ...times, ...body });
  };
  const before = withChanges(current.rules, inForce);
  const differences = ruleValues(before, withChanges(before, changes)).filter(differs);
  const action = timing.open ? 'Schedule' : words.publish;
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
        <RuleChanges differences={differences} />
        <OnHistory changes={changes} />
        <NotDone
          error={publish.error}
          action={action}
          refused={timing.open ? 'Not scheduled.' : reported ? 'Not saved.' : undefined}
        >
          <WayOut error={publish.error} onRebase={() => base.renew().then(publish.reset)} />
        </NotDone>
        <div className="flex flex-col gap-3 border-t pt-4">
          <Input
            label="Note"
            maxLength={2000}
            placeholder={reason || 'Why this change?'}
            value={note}
            onChange={({ target }) => setNote(target.value)}
          />
          {timing.controls}
          <div className="flex flex-wrap items-center justify-end gap-2">
            <SimulateButton changes={changes} level={level} />
            <div className="flex flex-wrap justify-end gap-2">
              {!reported && !timing.open && (
                <TestButton
                  key={JSON.stringify(changes)}
                  base={base}
                  subject={{ name: note.trim() || reason, changes, differences, levels: null }}
                />
              )}
              <DesignerButton
                variant="primary"
                icon={timing.open ? CalendarClock : reported ? Save : Rocket}
                busy={publish.isPending}
                disabled={running !== undefined}
                onClick={send}
              >
                {action}
              </DesignerButton>
            </div>
          </div>
          {running && !publish.error && (
            <p className="text-right text-sm text-muted">
              To publish or test this, first stop <ExperimentLink {...running} /> or ship one of its arms.
            </p>
          )}
        </div>
      </div>
    </Card>
  );
}
