import type { GameDescription } from '#protocol/server';
import type { GameCard } from '@/game-ui/contract';
import { genericCard } from '@/generic/card';
import { card as collapse } from './collapse/card';
import { card as mineseeker } from './mineseeker/card';
import { card as wordplay } from './wordplay/card';

// A page shows a game only its own matches, so it may forget which game's types these are.
const CARDS = [mineseeker, collapse, wordplay] as unknown as readonly GameCard[];

export function cardOf(game: GameDescription): GameCard {
  return CARDS.find(({ id }) => id === game.id && !game.reported) ?? genericCard(game);
}
