import assert from 'node:assert/strict';
import type { Append } from '#game/append';
import { toAppend, type Envelope } from '../../apps/server/src/store/envelope';
import { expectNothingLostOrDoubled } from '../cluster/support/load';
import type { manifests } from './manifests';
import type { Namespace } from './namespace';

type Step = (title: string, work: () => Promise<string | void>) => Promise<void>;

function appendsIn(exported: string) {
  const appends: Append[] = [];
  const events: Envelope[] = [];
  for (const line of exported.trim().split('\n')) {
    const entry = JSON.parse(line);
    if (entry.kind === 'event') events.push(entry);
    if (entry.endOfAppend) appends.push(toAppend(events.splice(0)));
  }
  return appends;
}

/** Deploys, disturbs the pods in each way while simulated players play, and then checks what was stored. */
export async function playThroughChanges(
  namespace: Namespace,
  { surroundings, deployments }: ReturnType<typeof manifests>,
  nextImage: string,
  step: Step,
) {
  const { kubectl, apply, podsOf, settle } = namespace;
  const kibitz = (command: string) => kubectl(['exec', 'deployment/kibitz-api', '--', 'kibitz', command]);

  await step('Start PostgreSQL', async () => {
    await apply(surroundings);
    await settle();
  });
  for (const deployment of deployments) {
    await step(`Start ${deployment.metadata.name}`, async () => {
      await apply([deployment]);
      await settle(2);
    });
  }
  const tell = namespace.startPlayers();
  await step('Start the simulated players', async () => {
    await tell('start');
    await tell('goOn');
  });

  const disturb = (title: string, replicas: number, change: () => Promise<unknown>) =>
    step(title, async () => {
      await change();
      await tell('goOn');
      await settle(replicas);
      await tell('goOn');
    });
  const scale = (replicas: number) =>
    disturb(`Scale the api to ${replicas}`, replicas, () => {
      const patch = JSON.stringify({ spec: { minReplicas: replicas, maxReplicas: replicas } });
      return kubectl(['patch', 'horizontalpodautoscaler', 'kibitz-api', `--patch=${patch}`]);
    });

  // Every player is on one of these two, so each loses a connection at least once.
  const [first, second] = await podsOf('api');
  const [projector] = await podsOf('projector');
  await disturb('Delete an api pod', 2, () => kubectl(['delete', 'pod', first, '--wait=false']));
  await disturb('Kill the other, and a projector, with no time to drain', 2, () =>
    kubectl(['delete', 'pod', second, projector, '--grace-period=1', '--wait=false']),
  );
  await disturb('Roll out a new version', 2, () => {
    for (const { spec } of deployments) {
      spec.template.metadata.labels['app.kubernetes.io/version'] = 'next';
      spec.template.spec.containers[0].image = nextImage;
    }
    return apply(deployments);
  });
  await scale(3);
  await scale(1);

  await step('Finish every match, and find each acknowledged move in the log once', async () => {
    const matches = await tell('finish');
    expectNothingLostOrDoubled(matches, appendsIn(await kibitz('export')));
    return `${matches.length} matches, ${matches.flatMap(({ acknowledged }) => acknowledged).length} moves`;
  });
  await step('See the charts catch up, and equal a fresh fold of the log', async () => {
    await tell('readCharts');
    let verdict: string;
    do verdict = await kibitz('verify');
    while (/\byet\b/.test(verdict));
    assert.match(verdict, /equal a fresh fold/);
    await settle(1);
  });
}
