import { runParty } from '#game/party';
import { seededRandom } from '#game/random';
import { DAY } from '#game/time';
import { NOON, shippedLevels, sitDown } from '../../../../test/support/wordplay';
import { wordplay } from '../game';

const levels = shippedLevels();

async function simulate(players: number, level: string | null = null) {
  const first = sitDown({ levels });
  const careers = [];
  for (let seed = 0; seed < players; seed++) {
    const player = sitDown({ levels: [], seed, kind: 'simulated', skipsLocks: level !== null });
    const { table, actor } = player;
    const published = (table.published = first.table.published);
    const seats = (clock: () => number) => [table.seat(actor, clock)];
    await runParty(wordplay, { random: seededRandom(seed), published, level, from: NOON, to: NOON + 14 * DAY, seats });
    careers.push(player.events());
  }
  return careers;
}

test("the demo's players reach level 30 in numbers, and do everything that people do", async () => {
  const careers = await simulate(wordplay.simulation!.demoPlayers);
  const events = careers.flat();
  const seen = (type: string, field: string) =>
    new Set(events.filter((event) => event.type === type).map((event) => event[field]));
  const reached = events.filter(
    ({ type, mode, level }) => type === 'BoardStarted' && mode === 'regular' && level.number === 30,
  );
  expect(reached.length).toBeGreaterThanOrEqual(110);
  expect(reached.length).toBeLessThan(careers.length);
  expect(seen('BonusOffered', 'trigger')).toEqual(new Set(['streak', 'pack', 'speed', 'daily']));
  expect(seen('HintUsed', 'hint')).toEqual(new Set(['hint', 'target', 'rocket']));
  expect(seen('WordMissed', 'word').size).toBeGreaterThan(50);
  const types = new Set(events.map(({ type }) => type));
  expect(
    ['GiftClaimed', 'WheelSpun', 'BonusForfeited', 'StarLost', 'TriggerDropped'].filter((type) => !types.has(type)),
  ).toEqual([]);
});

test('sent to a level, they play that one alone, and find a late one harder than the first', async () => {
  const cleanSolves = async (level: string) => {
    const careers = await simulate(40, level);
    const started = careers.flat().filter(({ type }) => type === 'BoardStarted');
    expect(started.map((event) => String(event.level.number))).toEqual(Array(40).fill(level));
    const has = (events, wanted: string) => events.some(({ type }) => type === wanted);
    return careers.filter((events) => has(events, 'BoardSolved') && !has(events, 'HintUsed')).length;
  };
  expect(await cleanSolves('500')).toBeLessThan((await cleanSolves('1')) - 5);
});
