import { sql } from 'kysely';
import { clusteredShare } from '#analytics/index';
import { STARS_PER_BOARD } from '#engines/wordplay/rules';
import type { Measure, Section } from '#protocol/figures';
import { counted } from '../../analytics/difficulty/attempts';
import { within } from '../../analytics/filter';
import { BONUS_OUTCOMES, bonusSlice } from './slices';
import type { WordPlayContext } from './tables';

const OUTCOME_NAMES = { solved: 'Finished', forfeited: 'Forfeited', open: 'Left unfinished' };
const PUZZLES = 'bonus puzzles';

export async function starSection({ db, filter, now }: WordPlayContext): Promise<Section> {
  const groups = await db
    .selectFrom('wordplay_bonus_boards')
    .select(['player_id', 'outcome', 'stars', 'prize', sql<number>`count(*)`.as('boards')])
    .where(within(filter))
    .where(counted(now))
    .groupBy(['player_id', 'outcome', 'stars', 'prize'])
    .orderBy('player_id')
    .execute();
  type Group = (typeof groups)[number];

  const rate = (successesOf: (group: Group) => number, trialsPerBoard = 1): ReturnType<typeof clusteredShare> => {
    const players = new Map<string, { successes: number; trials: number }>();
    for (const group of groups) {
      const { successes = 0, trials = 0 } = players.get(group.player_id) ?? {};
      players.set(group.player_id, {
        successes: successes + successesOf(group) * group.boards,
        trials: trials + trialsPerBoard * group.boards,
      });
    }
    return clusteredShare([...players.values()]);
  };
  const prize = rate((group) => group.prize);
  const { value, low, high, players } = rate(({ stars }) => stars, STARS_PER_BOARD);
  const meanStars: Measure = {
    value: value === null ? null : value * STARS_PER_BOARD,
    low: low * STARS_PER_BOARD,
    high: high * STARS_PER_BOARD,
    n: prize.n,
    players,
  };
  const boardsWith = (stars: number, outcome: string): number =>
    groups.reduce((sum, group) => sum + (group.stars === stars && group.outcome === outcome ? group.boards : 0), 0);

  return {
    key: 'stars',
    title: 'Bonus puzzles',
    description: 'A puzzle counts once it has ended, or has been left alone for 30 minutes.',
    figures: [
      {
        key: 'grandPrize',
        label: 'Grand-prize rate',
        unit: 'share',
        of: PUZZLES,
        ...prize,
        slice: bonusSlice.of({ outcome: 'solved', stars: STARS_PER_BOARD }),
      },
      { key: 'stars', label: 'Stars per puzzle', unit: 'number', of: PUZZLES, ...meanStars, slice: bonusSlice.of({}) },
      {
        key: 'forfeited',
        label: 'Forfeited',
        unit: 'share',
        of: PUZZLES,
        ...rate(({ outcome }) => Number(outcome === 'forfeited')),
        slice: bonusSlice.of({ outcome: 'forfeited' }),
      },
    ],
    charts: [
      {
        key: 'stars',
        label: 'Stars per puzzle',
        unit: 'count',
        of: PUZZLES,
        xLabel: 'Stars collected',
        yLabel: 'Puzzles',
        n: prize.n,
        layout: 'stacked',
        bars: Array.from({ length: STARS_PER_BOARD + 1 }, (_, stars) =>
          BONUS_OUTCOMES.map((outcome) => ({
            label: String(stars),
            series: OUTCOME_NAMES[outcome],
            value: boardsWith(stars, outcome),
            slice: bonusSlice.of({ outcome, stars }),
          })),
        ).flat(),
      },
    ],
  };
}
