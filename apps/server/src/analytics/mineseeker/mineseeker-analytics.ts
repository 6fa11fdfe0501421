import type { MineSeekerTypes } from '#engines/mineseeker/types';
import type { GameAnalytics } from '../game-analytics';
import { bonuses } from './bonuses';
import { preview } from './preview';
import { measureSlice } from './slices';
import { sweep, THRESHOLDS } from './sweep';
import type { Schema } from './tables';

export const mineseekerAnalytics: GameAnalytics<MineSeekerTypes, Schema> = {
  game: 'mineseeker',
  slices: [measureSlice],
  bonuses,
  thresholds: THRESHOLDS,
  sweep,
  playRules: ['bombDeficit'],
  preview,
};
