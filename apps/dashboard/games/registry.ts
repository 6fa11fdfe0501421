import type { GameCard } from '@/game-ui/contract';
import { card as collapse } from './collapse/card';
import { card as mineseeker } from './mineseeker/card';
import { card as wordplay } from './wordplay/card';

// A page shows a game only its own matches, so it may forget which game's types these are.
export const CARDS = [mineseeker, collapse, wordplay] as unknown as readonly GameCard[];
