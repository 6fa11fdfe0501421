import { z } from 'zod';
import type { Context, PlayerState } from '#game/game';
import { isoTime } from '#game/time';
import { whyNoBonus } from './bonus';
import { BONUS_STATUSES, bridgesStreak, claimsOn, frontier, highestOpenLevel } from './career';
import { MODES } from './commands';
import { dayAt, nextDayAt } from './day';
import { DROP_REASONS } from './events';
import { countInRanges } from './ranges';
import { HINTS, TRIGGERS } from './rules';
import { refuseSpin, spinSlices } from './spin';
import { NO_STREAK, runKept, solvesWithin } from './triggers';
import type { WordPlayTypes } from './types';

const progress = z.object({ count: z.int(), needed: z.int() });

export const careerViewSchema = z.object({
  coins: z.int(),
  lifetimeCoins: z.int().describe('Every gain, less the starting coins. It never falls.'),
  tokens: z.record(z.enum(HINTS), z.int()),
  highestLevel: z.int().describe('Levels up to this one are open.'),
  nextLevel: z.int().nullable().describe('The frontier level; null when every level is solved.'),
  allLevelsOpen: z.boolean().describe('True for the designer.'),
  levelsSolved: z.int(),
  solved: z.array(z.tuple([z.int(), z.int()])).describe('Solved levels, as `[first, last]` ranges.'),
  today: z.iso.date().describe("The date in the player's time zone."),
  nextDayAt: z.iso.datetime().describe('When the next gift, spins and daily puzzle come.'),
  streak: z.int().describe('Days running; 0 once a day was missed.'),
  bonus: z
    .object({
      status: z.enum(BONUS_STATUSES),
      trigger: z.enum(TRIGGERS),
      level: z.int(),
      matchId: z.string().nullable(),
    })
    .nullable()
    .describe('The latest bonus puzzle.'),
  whyNoBonus: z.enum(DROP_REASONS).nullable().describe('Why a trigger that was met now would be dropped.'),
  dropped: z
    .array(z.object({ trigger: z.enum(TRIGGERS), reason: z.enum(DROP_REASONS) }))
    .describe('The triggers that were met today and gave no bonus.'),
  progress: z
    .object({ streak: progress, speed: progress, freeCell: progress, tokens: progress })
    .describe('Towards the two counted triggers, the next free cell and the next tokens.'),
  daily: z.object({ status: z.enum(['new', 'started', 'finished']), matchId: z.string().nullable() }),
  gift: z.object({ available: z.boolean(), coins: z.int() }),
  spin: z.object({
    available: z.boolean(),
    left: z.int(),
    whyNot: z.string().nullable(),
    slices: z.array(z.object({ prize: z.enum([...HINTS, 'coins']), amount: z.int() })),
  }),
  openBoards: z.array(
    z.object({ matchId: z.string(), mode: z.enum(MODES), level: z.int(), found: z.int(), words: z.int() }),
  ),
  imported: z.boolean().describe('Whether an old save was imported.'),
});
export type CareerView = z.infer<typeof careerViewSchema>;

export function viewCareer(
  { career, open }: PlayerState<WordPlayTypes>,
  { rules, library, now, actor }: Omit<Context<WordPlayTypes>, 'random' | 'newMatchId'>,
): CareerView {
  const day = dayAt(career.day, now, actor.timeZone);
  const today = day.date;
  const claims = claimsOn(career, today);
  const boards = Object.entries(open).map(([matchId, { state }]) => ({ matchId, view: state.view }));
  const dailyId = boards.find(({ view }) => view.mode === 'daily' && view.date === today)?.matchId ?? null;
  const { days, count } = runKept(career.streak, today, bridgesStreak(career, day)) ?? NO_STREAK;
  const coins = career.started ? career.coins : rules.startingCoins;
  const noSpin = refuseSpin({ ...career, coins }, today, rules);
  const recentSolves = solvesWithin(career.solveTimes, now, rules.speedWindowMinutes).length;
  return {
    coins,
    lifetimeCoins: career.lifetimeCoins,
    tokens: career.tokens,
    highestLevel: highestOpenLevel(career, library),
    nextLevel: frontier(career, library)?.number ?? null,
    allLevelsOpen: actor.skipsLocks,
    levelsSolved: countInRanges(career.solved),
    solved: career.solved.map(([first, last]) => [first, last]),
    today,
    nextDayAt: isoTime(nextDayAt(day, actor.timeZone)),
    streak: days,
    bonus: career.bonus,
    whyNoBonus: whyNoBonus(career, library),
    dropped: career.day?.date === today ? [...career.dropped] : [],
    progress: {
      streak: { count, needed: rules.streakDays },
      speed: { count: recentSolves, needed: rules.speedLevels },
      freeCell: { count: career.bonusWordCounter, needed: rules.bonusWordsPerReveal },
      tokens: { count: career.levelsCompleted % rules.levelsPerTokens, needed: rules.levelsPerTokens },
    },
    daily: { status: claims.daily ? 'finished' : dailyId ? 'started' : 'new', matchId: dailyId },
    gift: { available: !claims.gift, coins: rules.giftCoins },
    spin: {
      available: noSpin === null,
      left: Math.max(0, rules.spinsPerDay - claims.spins),
      whyNot: noSpin?.detail ?? null,
      slices: spinSlices(rules),
    },
    openBoards: boards.map(({ matchId, view: { mode, level, found, entries } }) => ({
      matchId,
      mode,
      level,
      found: found.length,
      words: entries.length,
    })),
    imported: career.imported,
  };
}
