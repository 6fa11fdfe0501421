import type { Context, PlayerState } from '#game/game';
import { isoTime } from '#game/time';
import { whyNoBonus } from './bonus';
import { bridgesStreak, claimsOn, frontier, highestOpenLevel } from './career';
import type { CareerView } from './career-view';
import { dayAt, nextDayAt } from './day';
import { countInRanges } from './ranges';
import { refuseSpin, spinSlices } from './spin';
import { NO_STREAK, runKept, solvesWithin } from './triggers';
import type { WordPlayTypes } from './types';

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
