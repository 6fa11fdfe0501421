import { CalendarClock, FlaskConical } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useId, useState, type ReactNode } from 'react';
import { newCommandId } from '#protocol/client/command-id';
import { listExperiments, MAX_PLANNED_PLAYERS, startExperiment, type Experiment } from '#protocol/experiments';
import { listSchedules } from '#protocol/schedules';
import { refresh, useAction, useApi } from '@/data/api';
import { client } from '@/data/client';
import { Outdated } from '@/reports/answered';
import { DesignerButton } from '@/reports/designer-button';
import { useExperimentHref, useRunningExperiment } from '@/reports/experiments';
import { useScope } from '@/reports/scope';
import { Button } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { ignoreSecondClick } from '@/ui/double-click';
import { Form, Input } from '@/ui/field';
import { formatList, sentenceCase } from '@/ui/format';
import { Loaded, Loading, Notice, Refused } from '@/ui/states';
import { toast } from '@/ui/toast';
import type { BaseVersion } from '../../base-version';
import { isUnanswered, NotDone } from '../../not-done';
import { useRuleName } from '../../rule-diff';
import { SchedulesLink, WayOut } from '../../way-out';
import { unitsOf } from '../words';
import { AimFields, metricKeyOf, suggestedAim, type Aim, type OfferedMetric } from './aim';
import { Arms, armsToSend, faultOf, firstArms, type Design, type Subject } from './arms';
import { PlanNotice, usePlan } from './plan';

const TITLE = 'Test it first';
const START = 'Start the experiment';
const LONGEST_NAME = 120;
const LEAST_EFFECT = 1e-4;

interface TestProps {
  subject: Subject;
  base: BaseVersion;
  open: boolean;
  onClose: () => void;
}

interface DesignProps extends TestProps {
  unit: Experiment['unit'];
  metrics: readonly OfferedMetric[];
  suggested: Aim;
}

function ScheduleInTheWay(): ReactNode {
  const { data } = useApi(listSchedules, { params: { game: useScope().game }, query: { open: true, limit: 1 } });
  if (!data?.items.length) return null;
  return (
    <Notice tone="warn" icon={CalendarClock}>
      A change of the rules is scheduled, and would disturb an experiment. Cancel it or wait for its end, before you
      start one. <SchedulesLink />
    </Notice>
  );
}

function DesignDialog({ subject, base, open, onClose, unit, metrics, suggested }: DesignProps): ReactNode {
  const { game, current } = useScope();
  const [router, hrefOf, nameOf, formId] = [useRouter(), useExperimentHref(), useRuleName(), useId()];
  const named = subject.name || formatList(subject.differences.map(({ path }) => nameOf(path)));
  const [name, setName] = useState(named.slice(0, LONGEST_NAME));
  const [arms, setArms] = useState(firstArms(subject));
  const [aim, setAim] = useState(suggested);
  const [typed, setTyped] = useState({ effect: '', share: '100', players: '1000' });
  const [fault, setFault] = useState<string | null>(null);

  const inPoints = aim.metric.unit === 'share';
  const scale = inPoints ? 100 : 1;
  const [metric, share] = [metricKeyOf(aim), Number(typed.share) / 100];
  const effect = typed.effect === '' ? undefined : Number(typed.effect) / scale;
  const effectFits = effect === undefined || (effect >= LEAST_EFFECT && (!inPoints || effect < 1));
  const shareFits = share > 0 && share <= 1;
  const { plan, error, outdated } = usePlan(
    metric && effectFits && shareFits ? { metric, effect, share, goal: aim.goal, arms: arms.length } : null,
  );

  const start = useAction(
    async (body: Design) => {
      const { id } = await client.call(startExperiment, { params: { game }, body });
      toast('The experiment has started', { tone: 'good', detail: 'New matches enter it from now on.' });
      router.push(hrefOf(id));
      void refresh();
    },
    { quiet: true },
  );
  const send = (): void => {
    const found = faultOf(arms, subject) ?? (metric ? null : 'Choose the level that the metric is about.');
    setFault(found);
    if (found || !metric || !effectFits || !shareFits) return;
    const plannedPlayers = Math.min(MAX_PLANNED_PLAYERS, plan?.plannedPlayers ?? Number(typed.players));
    const sent = isUnanswered(start.error) ? start.variables : undefined;
    const design = {
      name,
      baseVersion: base.version,
      metric,
      goal: aim.goal,
      share,
      arms: armsToSend(arms, subject, current.rules),
    };
    const same = sent && JSON.stringify({ ...sent, ...design }) === JSON.stringify(sent);
    start.mutate(same ? sent : { ...design, plannedPlayers, commandId: newCommandId() });
  };
  const rebase = async (): Promise<void> => {
    await base.renew();
    start.reset();
    onClose();
  };
  const number = (field: keyof typeof typed): object => ({
    type: 'number',
    className: 'sm:col-span-2',
    value: typed[field],
    onChange: ({ target }: { target: HTMLInputElement }) => setTyped({ ...typed, [field]: target.value }),
  });
  const units = unitsOf(unit);
  return (
    <Dialog
      wide
      open={open}
      onClose={onClose}
      title={TITLE}
      description={`Each ${unit} is given one arm at random${unit === 'player' ? ', and keeps it' : ''}. Until you stop the experiment, no other rules can be published.`}
      actions={
        <>
          <Button onClick={onClose}>Not now</Button>
          <Button
            type="submit"
            form={formId}
            variant="primary"
            icon={FlaskConical}
            disabled={outdated}
            busy={start.isPending || start.isSuccess}
          >
            {START}
          </Button>
        </>
      }
    >
      <Form id={formId} onSubmit={send} className="flex flex-col gap-4">
        <ScheduleInTheWay />
        <Input
          label="Name"
          required
          pattern=".*\S.*"
          maxLength={LONGEST_NAME}
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
        <Arms
          arms={arms}
          subject={subject}
          onChange={(change) => {
            setArms(change);
            setFault(null);
          }}
        />
        <div className="grid gap-3 sm:grid-cols-6">
          <AimFields
            {...{ aim, metrics }}
            suggested={suggested.metric}
            onChange={(next) => {
              // An effect is in its metric's unit.
              if (next.metric.key !== aim.metric.key) setTyped({ ...typed, effect: '' });
              setAim(next);
              setFault(null);
            }}
          />
          <Input
            {...number('effect')}
            label={inPoints ? 'Smallest effect (pts)' : 'Smallest effect'}
            step="any"
            placeholder={plan?.effect ? String(Number((plan.effect * scale).toPrecision(2))) : undefined}
            hint="The least that is worth finding."
            error={effectFits ? null : `Give at least ${LEAST_EFFECT * scale}${inPoints ? ', and under 100' : ''}.`}
          />
          <Input
            {...number('share')}
            label={`Share of ${units} (%)`}
            step="any"
            hint="The rest play as today."
            error={shareFits ? null : 'Give a percentage above 0, up to 100.'}
          />
        </div>
        <div aria-live="polite" className="flex flex-col gap-3 empty:hidden">
          {plan ? (
            <Outdated when={outdated}>
              <PlanNotice plan={plan} />
            </Outdated>
          ) : (
            outdated && <Loading label="Working out how long it will take" />
          )}
          <Refused error={error} />
        </div>
        {(plan?.plannedPlayers === null || Boolean(error)) && (
          <Input
            {...number('players')}
            label={sentenceCase(`${units} to plan for`)}
            required
            min={2}
            max={MAX_PLANNED_PLAYERS}
          />
        )}
        <Refused error={fault} />
        <NotDone error={start.error} action={START} refused="Not started.">
          <WayOut error={start.error} onRebase={rebase} />
        </NotDone>
      </Form>
    </Dialog>
  );
}

/** It keeps what was typed while it is closed. */
export function TestDialog(props: TestProps): ReactNode {
  const { game, description } = useScope();
  const offer = useApi(listExperiments, { params: { game }, query: { limit: 1 } });
  const { metrics = [], unit = 'player' } = offer.data ?? {};
  const suggested = suggestedAim(props.subject, metrics, description.par?.rule);
  if (suggested) return <DesignDialog {...props} {...{ metrics, unit, suggested }} />;
  return (
    <Dialog open={props.open} onClose={props.onClose} title={TITLE}>
      <Loaded query={offer}>
        {() => (
          <p className="text-sm">
            This game has nothing to judge an experiment by. Declare a counter in its file, and it can be the metric.
          </p>
        )}
      </Loaded>
    </Dialog>
  );
}

export function TestButton(props: Pick<TestProps, 'subject' | 'base'>): ReactNode {
  const [state, setState] = useState<'unused' | 'open' | 'closed'>('unused');
  const running = useRunningExperiment();
  const open = (): void => {
    ignoreSecondClick();
    setState('open');
  };
  return (
    <>
      <DesignerButton icon={FlaskConical} disabled={running !== undefined} onClick={open}>
        {TITLE}
      </DesignerButton>
      {state !== 'unused' && <TestDialog {...props} open={state === 'open'} onClose={() => setState('closed')} />}
    </>
  );
}
