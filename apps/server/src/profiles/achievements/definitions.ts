export interface Definition {
  readonly game: string;
  readonly title: string;
  readonly description: string;
  readonly goal: number;
  /** Set when the goal is to do a thing that many times. Otherwise it is to reach a value once. */
  readonly repeated?: true;
}

const once = (game: string, title: string, description: string, goal = 1): Definition => ({
  game,
  title,
  description,
  goal,
});
const times = (game: string, title: string, description: string, goal: number): Definition => ({
  ...once(game, title, description, goal),
  repeated: true,
});

/** The ids are public. Changing a goal needs a new version of its game's projection. */
export const ACHIEVEMENTS = {
  'first-win': once('mineseeker', 'First Claim', 'Win a match.'),
  'ten-wins': times('mineseeker', 'Prospector', 'Win ten matches.', 10),
  'chain-of-five': once('mineseeker', 'On a Roll', 'Click five mines in a row.', 5),
  'blind-edge-mine': once('mineseeker', 'Edge of Darkness', 'Find an edge mine with no clue beside it.'),
  'big-bomb': once('mineseeker', 'Motherlode', 'Claim seven mines with one bomb.', 7),
  'first-solve': once('collapse', 'Clean Sweep', 'Solve a level.'),
  'all-merges': once('collapse', 'Full Palette', 'Merge a purple, an orange and a green.', 3),
  'five-optimal': once('collapse', 'Not a Move Wasted', 'Solve five levels in the fewest moves possible.', 5),
  'perfect-world': once(
    'collapse',
    'Constellation',
    'Earn three stars on every level of a world (progress in per cent).',
    100,
  ),
  'pack-trigger': once('wordplay', 'Pack It Up', 'Solve every level of a pack.'),
  'speed-trigger': once('wordplay', 'Quick Study', 'Meet the speed trigger: a run of new levels against the clock.'),
  'streak-trigger': once('wordplay', 'Regular', 'Meet the streak trigger: come back day after day.'),
  'daily-trigger': once('wordplay', 'Daily Bread', 'Finish a daily puzzle.'),
  'grand-prize': once('wordplay', 'Grand Prize', 'Collect all nine stars of a bonus puzzle.', 9),
  'fifty-bonus-words': once('wordplay', 'Off the Grid', 'Find fifty bonus words.', 50),
} satisfies Record<string, Definition>;

export type AchievementId = keyof typeof ACHIEVEMENTS;

export const ACHIEVEMENT_IDS = Object.keys(ACHIEVEMENTS) as AchievementId[];

/** How many feats earn it. */
export function featsNeeded(id: AchievementId): number {
  const { goal, repeated } = ACHIEVEMENTS[id];
  return repeated ? goal : 1;
}
