import { DESIGNER_TOKEN, type apiOf } from './api';

/** The designer's requests, each giving the answer's body, a refusal's too. */
export function designing(server: () => Pick<ReturnType<typeof apiOf>, 'http'>) {
  const send = async (method: string, path: string, body?: unknown) =>
    (await server().http(method, path, { token: DESIGNER_TOKEN, body })).body;
  const get = (path: string) => send('GET', path);
  const post = (path: string, body?: unknown) => send('POST', path, body);
  const version = async (game: string): Promise<number> => (await get(`/rules/${game}`)).version;
  return {
    send,
    get,
    post,
    version,
    publish: async (game: string, changes: object, more: object = {}) =>
      post(`/rules/${game}`, { baseVersion: await version(game), changes, ...more }),
    /** An unchanged control, and an arm called B. */
    start: async (game: string, metric: string, arm: object, more: object = {}) =>
      post(`/experiments/${game}`, {
        name: 'Trial',
        baseVersion: await version(game),
        metric,
        plannedPlayers: 100,
        arms: [
          { name: 'A', changes: {} },
          { name: 'B', ...arm },
        ],
        ...more,
      }),
  };
}
