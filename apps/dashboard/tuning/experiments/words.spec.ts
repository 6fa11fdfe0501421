import type { ExperimentResults } from '#protocol/experiments';
import { uncountedWords, verdictWords } from './words';

const against = { difference: -0.06, low: -0.127, high: 0.007 };
const results = (more: object) =>
  ({
    status: 'running',
    unit: 'player',
    winner: null,
    measured: { label: 'Day-1 retention', unit: 'share' },
    arms: [{ name: 'A' }, { name: 'B', against }],
    ...more,
  }) as ExperimentResults;

it.each([
  [{ verdict: 'too-few-players', unit: 'match' }, 'Too few matches so far', 'each has 30 matches counted.'],
  [{ verdict: 'too-few-players', status: 'stopped' }, 'Too few players to tell', 'it stopped before then'],
  [{ verdict: 'sample-ratio-mismatch' }, 'This result cannot be trusted', 'no result is shown'],
  [{ verdict: 'running' }, 'Too early to tell', 'likely −12.7 to +0.7 pts.'],
  [{ verdict: 'better', winner: 'B' }, '“B” is better', 'Day-1 retention: 6 pts lower in “B” than in “A”.'],
  [{ verdict: 'worse', winner: 'A' }, '“B” is worse', '6 pts lower in “B”'],
  [{ verdict: 'worse', winner: 'A', arms: [{ name: 'A' }, {}, {}] }, 'Every other arm is worse than “A”', 'behind'],
  [{ verdict: 'no-clear-difference' }, 'No clear difference', 'It has reached its plan'],
])('puts %j into words', (given, title, detail) => {
  expect(verdictWords(results(given))).toEqual({ title, detail: expect.stringContaining(detail) });
});

it('says why fewer are counted than have entered', () => {
  const why = (more: object) => uncountedWords(results({ players: 40, counted: 39, metric: 'retention-7', ...more }));
  expect(why({ counted: 40 })).toBeNull();
  expect(why({ status: 'stopped' })).toMatch(/^1 of the 40 players that entered is not counted: their day 7 was not/);
  expect(why({ unit: 'match', metric: 'counter:bombs' })).toMatch(/40 matches.*once it has ended/);
});
