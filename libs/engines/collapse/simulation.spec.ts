import { runParty } from '#game/party';
import { seededRandom } from '#game/random';
import { DAY } from '#game/time';
import { newTable, PLAYER } from '../../../test/support/collapse';
import { collapse } from './game';

async function simulate(seed: number, level: string | null = null) {
  const table = newTable();
  const actor = { ...PLAYER, kind: 'simulated', skipsLocks: level !== null } as const;
  const plan = { random: seededRandom(seed), published: table.published, level, from: 0, to: 7 * DAY };
  await runParty(collapse, { ...plan, seats: (clock) => [table.seat(actor, clock)] });
  const events: any[] = table.log.flatMap((append) => append.events.map(({ event }) => event));
  return { events, stars: table.career(actor).stars, span: table.log.at(-1).at - table.log[0].at };
}

test('players differ, err, undo, read hints, retry, quit and come back on later days', async () => {
  const players = [];
  for (let seed = 0; seed < 25; seed++) players.push(await simulate(seed));
  const events = players.flatMap((player) => player.events);
  expect(new Set(events.map(({ type }) => type))).toEqual(new Set(Object.keys(collapse.eventVersions)));
  expect(new Set(events.flatMap(({ reason }) => reason ?? []))).toEqual(new Set(['quit', 'restarted']));
  expect(new Set(events.flatMap(({ stars }) => stars ?? []))).toEqual(new Set([1, 2, 3]));
  expect(new Set(players.map(({ stars }) => stars)).size).toBeGreaterThan(8);
  expect(players.filter(({ span }) => span > DAY / 2).length).toBeGreaterThan(15);

  const reached = (id: string) => players.filter((player) => player.events.some(({ level }) => level === id)).length;
  expect((reached('w2_05') / players.length) * collapse.simulation.demoPlayers).toBeGreaterThan(100);
  expect((reached('w2_12') / players.length) * collapse.simulation.demoPlayers).toBeGreaterThan(30);
});

test('a seed plays the same whatever was searched before', async () => {
  const first = await simulate(100);
  await simulate(101);
  expect(await simulate(100)).toEqual(first);
});

test('players who are sent to a level play it alone', async () => {
  const { events } = await simulate(1, 'w2_07');
  expect(new Set(events.flatMap(({ level }) => level ?? []))).toEqual(new Set(['w2_07']));
});
