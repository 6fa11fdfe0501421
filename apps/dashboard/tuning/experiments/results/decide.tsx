import { Check, Rocket, Square } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { stopExperiment, type ExperimentResults } from '#protocol/experiments';
import { getServer } from '#protocol/server';
import { refresh, useAction, useApi } from '@/data/api';
import { client } from '@/data/client';
import { DesignerButton } from '@/reports/designer-button';
import { useScope } from '@/reports/scope';
import { ignoreSecondClick } from '@/ui/double-click';
import { toast } from '@/ui/toast';
import { Confirmation } from '../../confirm-change';
import { NotDone } from '../../not-done';
import { verdictWords, type Arm } from '../words';

export function isUnchanged({ changes, levels }: Arm): boolean {
  return Object.keys(changes).length === 0 && levels.length === 0;
}

/** Tells what the answer says has happened, since another tab may have decided first. */
function useStop({ id }: ExperimentResults): (ship?: string) => Promise<void> {
  const { game, filter } = useScope();
  return async (ship) => {
    const request = { params: { game, id }, query: { population: filter.population }, body: { ship } };
    const { shipped, baseVersion } = await client.call(stopExperiment, request);
    if (shipped && shipped.rulesVersion !== baseVersion) {
      toast(`“${shipped.arm}” is shipped`, {
        tone: 'good',
        detail: `It was published as version ${shipped.rulesVersion}.`,
      });
    } else toast('The experiment has stopped', { tone: 'good', detail: 'Everyone gets the current rules again.' });
    await refresh();
  };
}

export function StopButton({ results }: { results: ExperimentResults }): ReactNode {
  const [asking, setAsking] = useState(false);
  const stop = useStop(results);
  if (results.status !== 'running') return null;
  return (
    <>
      <DesignerButton size="sm" icon={Square} onClick={() => setAsking(true)}>
        Stop without shipping
      </DesignerButton>
      {asking && (
        <Confirmation
          label="Stop"
          question="Stop the experiment?"
          refused="Not stopped."
          change={() => stop()}
          onClose={() => setAsking(false)}
        >
          Everyone gets the current rules from their next match, and it cannot be started again. The results stay, and
          you can ship an arm later if nothing else is published first.
        </Confirmation>
      )}
    </>
  );
}

/** One click for an arm that people's play favours, or a demo's. Any other is asked about first. */
export function ShipButton({ results, arm }: { results: ExperimentResults; arm: Arm }): ReactNode {
  const [asking, setAsking] = useState(false);
  const stop = useStop(results);
  const ship = useAction(() => stop(arm.name), { quiet: true });
  const favoured = arm.name === results.winner || arm.verdict === 'better';
  const { demo } = useApi(getServer, {}).data ?? {};
  const simulated = results.population !== 'human' && !demo;
  const verb = isUnchanged(arm) ? 'Keep' : 'Ship';
  const press = (): void => {
    ignoreSecondClick();
    if (favoured && !simulated) ship.mutate();
    else setAsking(true);
  };
  return (
    <div className="flex max-w-full flex-col items-start gap-2">
      <DesignerButton
        variant={arm.name === results.winner ? 'primary' : 'secondary'}
        size={arm.name === results.winner ? 'md' : 'sm'}
        icon={isUnchanged(arm) ? Check : Rocket}
        className="max-w-full"
        busy={ship.isPending}
        onClick={press}
      >
        <span className="truncate">
          {verb} “{arm.name}”
        </span>
      </DesignerButton>
      <NotDone error={ship.error} action={verb} refused="Not shipped." />
      {asking && (
        <Confirmation
          label={`${verb} it anyway`}
          question={`${verb} “${arm.name}”?`}
          refused="Not shipped."
          change={() => stop(arm.name)}
          onClose={() => setAsking(false)}
        >
          {favoured ? 'This result does not come from people’s play.' : 'The result does not favour this arm.'} It says:{' '}
          <b className="font-semibold">{verdictWords(results).title}</b>. Shipping{' '}
          {results.status === 'running' && 'stops the experiment, and '}publishes the arm for everyone. History can roll
          it back.
        </Confirmation>
      )}
    </div>
  );
}
