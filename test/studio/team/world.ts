import * as api from '#protocol/routes';
import type { TestPlayer } from '../../support/api';
import type { ManualClock } from '../../support/clock';
import type { KeyServer } from '../../support/key-server';
import type { TestServer } from '../../support/server';

/** One server for all of the team's tests. It is filled in before they run. */
export interface World {
  clock: ManualClock;
  keys: KeyServer;
  server: TestServer;
  viewer: TestPlayer;
  support: TestPlayer;
  designer: TestPlayer;
}

export const refusalOf = (asked: Promise<unknown>): Promise<any> =>
  asked.then(
    () => 'It was not refused.',
    (error) => error,
  );

export const codeOf = async (asked: Promise<unknown>) => (await refusalOf(asked)).code;

export const auditOf = async ({ server }: World, query: object) =>
  (await server.designer.call(api.listAudit, { query })).items;

export async function signInAs({ server, keys }: World, subject: string, from = server.visitor, body = {}) {
  const session = await from.call(api.signInExternally, { body: { token: await keys.sign(subject), ...body } });
  return Object.assign(server.client(session.token), { id: session.player.id, adopted: session.adopted });
}

export async function publish(by: TestPlayer, game: string, changes: object, more = {}) {
  const { version } = await by.call(api.getRules, { params: { game } });
  return by.call(api.publishRules, { params: { game }, body: { baseVersion: version, changes, ...more } });
}
