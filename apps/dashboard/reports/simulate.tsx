import { Bot } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Comparison } from '#protocol/figures';
import { getSimulation, MAX_SIMULATED_PLAYERS, startSimulation, type SimulationRun } from '#protocol/simulations';
import { pause } from '@/browser/timers';
import { setUrl } from '@/browser/url';
import { refresh, useAction } from '@/data/api';
import { client } from '@/data/client';
import { Button } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { Form, Input } from '@/ui/field';
import { formatNumber, plural, sentenceCase } from '@/ui/format';
import { Progress, Refused } from '@/ui/states';
import { toast } from '@/ui/toast';
import { Comparisons } from './comparisons';
import { DesignerButton } from './designer-button';
import { useRunningExperiment } from './experiments';
import { useScope } from './scope';

const POLL_MS = 500;
const DEFAULT_PLAYERS = 100;

interface SimulateProps {
  /** Makes it a trial of candidate rules, which stores nothing. */
  changes?: Record<string, unknown>;
  level?: string;
}

async function follow(started: SimulationRun, onProgress: (run: SimulationRun) => void): Promise<SimulationRun> {
  let run = started;
  while (run.status === 'running') {
    onProgress(run);
    await pause(POLL_MS);
    run = await client.call(getSimulation, { params: { id: run.id } });
  }
  if (run.status === 'failed') throw new Error(run.detail ?? 'The simulation failed.');
  return run;
}

function comparisonsOf({ before, after }: NonNullable<SimulationRun['result']>): Comparison[] {
  return Object.entries(before).map(([key, { unit, ...measure }]) => ({
    key,
    label: sentenceCase(key.replace(/Share$/, '')),
    unit,
    of: 'simulated matches',
    before: measure,
    after: after[key] ?? { value: null, n: 0 },
    exact: true,
  }));
}

function SimulateDialog({ changes, level, onClose }: SimulateProps & { onClose: () => void }): ReactNode {
  const { game, current, filter } = useScope();
  const [players, setPlayers] = useState(String(DEFAULT_PLAYERS));
  const [progress, setProgress] = useState<SimulationRun | null>(null);
  const run = useAction(
    async () => {
      const body = { game, players: Number(players), level, changes };
      const finished = await follow(await client.call(startSimulation, { body }), setProgress);
      if (finished.stored) {
        toast(`Simulated players played ${plural(finished.matches, 'match', 'matches')}`, { tone: 'good' });
        void refresh();
      }
      return finished;
    },
    { quiet: true },
  );
  const showPlay = ({ stored }: SimulationRun): void => {
    if (!stored) return;
    if (filter.population !== 'simulated') setUrl({ population: 'simulated' });
    onClose();
  };
  const running = useRunningExperiment();
  const under = running ? `in the arms of “${running.name}”` : `under rules version ${current.version}`;
  const what = level === undefined ? 'play' : `play level ${level}`;
  return (
    <Dialog
      open
      wide={changes !== undefined}
      onClose={onClose}
      title={changes ? 'Try it on simulated players' : 'Run simulated players'}
      description={
        changes
          ? `The same simulated players ${what} under the current rules and under your change. Nothing is stored.`
          : `They ${what} ${under}. Their matches are stored as simulated, apart from people’s.`
      }
    >
      <Form
        className="flex flex-col gap-4"
        onSubmit={() => {
          setProgress(null);
          run.mutate(undefined, { onSuccess: showPlay });
        }}
      >
        <div className="flex items-end gap-2">
          <Input
            label="Players"
            type="number"
            required
            min={1}
            max={MAX_SIMULATED_PLAYERS}
            className="flex-1"
            value={players}
            onChange={({ target }) => setPlayers(target.value)}
          />
          <Button type="submit" variant="primary" busy={run.isPending}>
            Start
          </Button>
        </div>
        {run.isPending && progress && (
          <div className="text-sm text-muted">
            <Progress label="Simulated players done" value={progress.playersDone} max={progress.players} />
            <p className="mt-1.5">
              {formatNumber(progress.playersDone)} of {plural(progress.players, 'player')} done
            </p>
          </div>
        )}
        <Refused error={run.error} />
        {run.data?.result && <Comparisons label="Simulated play" rows={comparisonsOf(run.data.result)} />}
      </Form>
    </Dialog>
  );
}

export function SimulateButton({ size, ...props }: SimulateProps & { size?: 'sm' }): ReactNode {
  const [open, setOpen] = useState(false);
  if (!useScope().description.has.simulation) return null;
  return (
    <>
      <DesignerButton size={size} icon={Bot} onClick={() => setOpen(true)}>
        {props.changes ? 'Try on simulated players' : 'Run simulated players'}
      </DesignerButton>
      {open && <SimulateDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
