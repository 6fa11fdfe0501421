import { runParty } from '#game/party';
import { DAY } from '#game/time';
import { actor, createMatch, startMatch } from '../../../test/support/mineseeker-table';
import { STYLES } from './bot';
import { mineseeker } from './game';

test.each([
  ['medium', 'easy'],
  ['hard', 'medium'],
])('the %s bot beats the %s one in most matches', (stronger, weaker) => {
  const winners = Array.from({ length: 30 }, (_, seed) => {
    const match = startMatch({ seed });
    match.playOn(STYLES[stronger], STYLES[weaker]);
    return match.view().winner;
  });
  expect(winners.filter((winner) => winner === 'red').length).toBeGreaterThanOrEqual(21);
});

test('simulated pairs finish every match, over several days, with bombs and resignations', async () => {
  const { table, random } = createMatch();
  table.log.length = 0;
  for (let pair = 0; pair < 12; pair++) {
    const seats = (clock) => ['a', 'b'].map((id) => table.seat(actor(id + pair, 'simulated'), clock));
    await runParty(mineseeker, { random, published: table.published, level: null, from: 0, to: 30 * DAY, seats });
  }
  const events = table.log.flatMap((append) => append.events.map(({ event }) => event as any));
  const ofType = (wanted) => events.filter(({ type }) => type === wanted);
  expect(ofType('MatchCreated').length).toBeGreaterThan(24);
  expect(ofType('MatchFinished')).toHaveLength(ofType('MatchCreated').length);
  expect(new Set(ofType('MatchFinished').map(({ outcome }) => outcome))).toEqual(new Set(['won', 'resigned']));
  expect(ofType('BombDropped').length).toBeGreaterThan(10);
  expect(new Set(table.log.map(({ at }) => Math.floor(at / DAY))).size).toBeGreaterThan(7);
});
