import createClient from 'openapi-fetch';
import type { components, paths } from './kibitz-api';

const baseUrl = process.argv[2] ?? 'http://127.0.0.1:3000';

async function newPlayer(name: string) {
  const { data, error } = await createClient<paths>({ baseUrl }).POST('/api/v1/players', { body: { name } });
  if (!data) throw new Error(error.detail);
  return createClient<paths>({ baseUrl, headers: { authorization: `Bearer ${data.token}` } });
}

const ada = await newPlayer('Ada');
const bob = await newPlayer('Bob');

const started = await ada.POST('/api/v1/matches', { body: { game: 'fourinarow', opponent: 'invite' } });
if (!started.data) throw new Error(started.error.detail);
const params = { path: { id: started.data.id } };
await bob.POST('/api/v1/matches/{id}/commands', { params, body: { type: 'join', commandId: 'join' } });

let status: components['schemas']['Match']['status'] = 'playing';
while (status !== 'finished') {
  for (const player of [ada, bob]) {
    const moves = await player.GET('/api/v1/matches/{id}/moves', { params });
    const move = moves.data?.items[0];
    if (!move) continue;
    const body = { ...move, commandId: crypto.randomUUID() };
    const { data, error } = await player.POST('/api/v1/matches/{id}/commands', { params, body });
    if (!data) throw new Error(error.detail);
    status = data.status;
  }
}

const late = await bob.POST('/api/v1/matches/{id}/commands', { params, body: { type: 'resign', commandId: 'late' } });
const replay = await bob.GET('/api/v1/matches/{id}/replay', { params: { ...params, query: { as: 'spectator' } } });
const { outcome, players, steps } = replay.data ?? {};
console.log(JSON.stringify({ outcome, players, steps: steps?.length, late: late.error?.code }));

/** Never run: each line must fail to compile. */
export function mistakes() {
  // @ts-expect-error A game that is not hosted.
  void ada.POST('/api/v1/matches', { body: { game: 'mineseeker' } });
  // @ts-expect-error A move without its input.
  void ada.POST('/api/v1/matches/{id}/commands', { params, body: { type: 'drop', commandId: 'a' } });
  // @ts-expect-error A command without its id.
  void ada.POST('/api/v1/matches/{id}/commands', { params, body: { type: 'join' } });
  // @ts-expect-error No path parameter.
  void ada.GET('/api/v1/matches/{id}');
  // @ts-expect-error A query value that the route does not take.
  void ada.GET('/api/v1/matches', { params: { query: { status: 'paused' } } });
}
