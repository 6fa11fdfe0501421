import type { ReactNode } from 'react';
import { useSession } from '@/data/session';
import type { GamePanels } from '@/game-ui/contract';
import { MissingWords } from './missing-words';
import { describeEvent } from './timeline';
import { Words } from './words';

function BonusesPanel(): ReactNode {
  return useSession().designer && <MissingWords />;
}

export const panels: GamePanels<'wordplay'> = {
  LevelPanel: Words,
  BonusesPanel,
  describeEvent,
  balanceChange(event) {
    if (event.type === 'SaveImported') return { amount: event.coinsAdded, balance: event.coins };
    return event.type === 'CoinsChanged' ? event : null;
  },
};
