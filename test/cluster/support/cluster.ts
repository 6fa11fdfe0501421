import type { Append } from '#game/append';
import { openStore } from '../../../apps/server/src/store/open-store';
import { logPages } from '../../../apps/server/src/store/read';
import { collect } from '../../store/contract';
import { DESIGNER_TOKEN } from '../../support/api';
import { eventually } from '../../support/eventually';
import { kibitz, spawnServer, type SpawnedServer } from '../../support/process';

export type Cluster = ReturnType<typeof clusterOf>;

/** Server processes that share these settings. `stop` ends all that were started. */
export function clusterOf(env: Record<string, string>) {
  const starting: Promise<SpawnedServer>[] = [];
  const command = (...args: string[]) => kibitz(args, { env: { KIBITZ_DESIGNER_TOKEN: DESIGNER_TOKEN, ...env } });
  return {
    command,
    /** All at once, as replicas do start. */
    start(...roles: string[]) {
      const servers = roles.map((role) => spawnServer({ args: ['--role', role], env }));
      starting.push(...servers);
      return Promise.all(servers);
    },
    async log(): Promise<Append[]> {
      const store = await openStore({ data: '', storeUrl: env.KIBITZ_STORE_URL });
      return collect(logPages(store)).finally(() => store.close());
    },
    /** Waits until the read models hold the whole log, and fails if they then differ from a rebuild. */
    async expectReadModelsToEqualRebuild() {
      const { code, stdout, stderr } = await eventually(async () => {
        const verified = await command('verify');
        expect(verified.stdout).not.toMatch(/yet/);
        return verified;
      });
      expect({ code, stdout, stderr }).toMatchObject({
        code: 0,
        stdout: expect.stringContaining('equal a fresh fold'),
      });
    },
    async stop() {
      await Promise.allSettled(starting.map(async (server) => (await server).stop()));
    },
  };
}

export async function metric({ url }: { url: string }, name: string) {
  const text = await (await fetch(`${url}/metrics`)).text();
  const line = text.split('\n').find((each) => each.startsWith(`kibitz_${name} `));
  if (!line) throw new Error(`${url} has no metric kibitz_${name}.`);
  return Number(line.split(' ')[1]);
}

/** The one relay that is active, once there is exactly one. */
export function activeRelay(relays: SpawnedServer[]) {
  return eventually(async () => {
    const active = await Promise.all(relays.map((relay) => metric(relay, 'relay_active')));
    expect(active.filter(Boolean)).toHaveLength(1);
    return relays[active.indexOf(1)];
  });
}
