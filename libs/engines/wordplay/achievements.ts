import type { Achievements } from '#game/achievements';
import type { WordPlayTypes } from './types';

const list = {
  'pack-trigger': { title: 'Pack It Up', description: 'Solve every level of a pack.', goal: 1 },
  'speed-trigger': {
    title: 'Quick Study',
    description: 'Meet the speed trigger: a run of new levels against the clock.',
    goal: 1,
  },
  'streak-trigger': { title: 'Regular', description: 'Meet the streak trigger: come back day after day.', goal: 1 },
  'daily-trigger': { title: 'Daily Bread', description: 'Finish a daily puzzle.', goal: 1 },
  'grand-prize': { title: 'Grand Prize', description: 'Collect all nine stars of a bonus puzzle.', goal: 9 },
  'fifty-bonus-words': { title: 'Off the Grid', description: 'Find fifty bonus words.', goal: 50 },
} as const;

export const achievements: Achievements<WordPlayTypes, keyof typeof list, { bonusWords: number }> = {
  list,
  newMemory: () => ({ bonusWords: 0 }),
  onEvent(event, { credit }, memory) {
    if (event.type === 'TriggerMet') credit(`${event.trigger}-trigger`);
    else if (event.type === 'StarCollected') credit('grand-prize', { value: event.collected });
    else if (event.type === 'BonusWordFound' && ++memory.bonusWords <= list['fifty-bonus-words'].goal) {
      credit('fifty-bonus-words', { value: memory.bonusWords });
    }
  },
};
