import { TRIGGER_RANGES, type TriggerRule } from '#engines/wordplay/rules';
import type { WordPlayTypes } from '#engines/wordplay/types';
import type { GameAnalytics } from '../../analytics/game-analytics';
import { boardKey } from './board-key';
import { coinSection } from './coins';
import { countBoards, readActiveDays } from './history';
import { observe, preview } from './preview';
import { bonusSlice, coinSlice, missSlice, triggerSlice, typedSlice } from './slices';
import { starSection } from './stars';
import { sweep } from './sweep';
import type { Schema } from './tables';
import { MetTriggers, triggerSection } from './trigger-funnel';

export const wordplayAnalytics: GameAnalytics<WordPlayTypes, Schema> = {
  game: 'wordplay',
  slices: [triggerSlice, bonusSlice, coinSlice, typedSlice, missSlice],

  async bonuses(inquiry) {
    const activeDays = await readActiveDays(inquiry);
    const sections = [
      triggerSection(await MetTriggers.read(inquiry), activeDays),
      await starSection(inquiry),
      await coinSection(inquiry, activeDays.size),
    ];
    return { matches: await countBoards(inquiry), players: activeDays.size, sections };
  },

  thresholds: Object.keys(TRIGGER_RANGES),
  sweep: (inquiry, rule) => sweep(inquiry, rule as TriggerRule),

  // These change which cells show or which commands are open, so the same moves could not be made again.
  playRules: ['rocketCells', 'bonusWordsPerReveal', 'levelsPerTokens', 'spinBelowCoins', 'spinsPerDay'],
  preview,
  observe,

  cards: ({ levels }) =>
    Array.from(levels.values(), ({ id, letters, placements, pack }) => ({
      level: id,
      title: `Level ${id}`,
      group: pack,
      board: boardKey(letters, placements),
    })),
};
