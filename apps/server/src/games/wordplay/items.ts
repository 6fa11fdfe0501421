import type { CoinReason, WordPlayEvent } from '#engines/wordplay/events';
import type { Rules } from '#engines/wordplay/rules';
import { SMALL_COIN_SLICE } from '#engines/wordplay/spin';
import { wonGrandPrize } from '#engines/wordplay/stars';
import type { WordPlayTypes } from '#engines/wordplay/types';
import type { MatchStep } from '../../projections/projection';

interface Line {
  readonly label: string;
  /** The rule that prices it. */
  readonly rule: keyof Rules | null;
  readonly sink?: true;
  /** Charts show it only once it has happened. */
  readonly rare?: true;
}

export type Item = Exclude<CoinReason, 'spin'> | 'smallSpin' | 'largeSpin' | 'import';

/** The lines of the coin ledger. */
export const ITEMS: Readonly<Record<Item, Line>> = {
  grandPrize: { label: 'Grand prizes', rule: 'grandPrize' },
  star: { label: 'Stars', rule: 'starCoins' },
  gift: { label: 'Daily gifts', rule: 'giftCoins' },
  word: { label: 'Grid words', rule: 'wordCoins' },
  bonusWord: { label: 'Bonus words', rule: 'bonusWordCoins' },
  coinWord: { label: 'Coin words', rule: 'coinWordCoins' },
  level: { label: 'Levels solved', rule: 'levelCoins' },
  daily: { label: 'Daily puzzles', rule: 'dailyPrize' },
  dailyCoin: { label: 'Daily coins', rule: 'dailyCoinValue' },
  smallSpin: { label: 'Small spin prizes', rule: 'spinSmallCoins' },
  largeSpin: { label: 'Large spin prizes', rule: 'spinLargeCoins' },
  welcome: { label: 'Starting coins', rule: 'startingCoins' },
  import: { label: 'Imported saves', rule: null },
  granted: { label: 'Given by support', rule: null, rare: true },
  takenBack: { label: 'Taken back by support', rule: null, sink: true, rare: true },
  hint: { label: 'Hints', rule: 'hintPrice', sink: true },
  target: { label: 'Targets', rule: 'targetPrice', sink: true },
  rocket: { label: 'Rockets', rule: 'rocketPrice', sink: true },
};
export const ITEM_NAMES = Object.keys(ITEMS) as Item[];

/** What an event earns or buys, whatever the rules pay for it. `step` is the event's, on a board. */
export function itemsOf(event: WordPlayEvent, step: MatchStep<WordPlayTypes> | undefined): Item[] {
  if (event.type === 'HintUsed') return event.paidWith === 'coins' ? [event.hint] : [];
  if (step?.after.view.replay) return [];
  switch (event.type) {
    case 'WordFound':
      if (event.how !== 'typed') return [];
      return [
        event.coinWord ? 'coinWord' : 'word',
        ...(event.word === step?.before?.coinedWord ? (['dailyCoin'] as const) : []),
      ];
    case 'BonusWordFound':
      return ['bonusWord'];
    case 'StarCollected':
      return ['star'];
    case 'LevelReached':
      return ['level'];
    case 'BoardSolved':
      return event.mode === 'daily' ? ['daily'] : step && wonGrandPrize(step.after.view) ? ['grandPrize'] : [];
    case 'WheelSpun':
      return event.prize !== 'coins' ? [] : [event.slice === SMALL_COIN_SLICE ? 'smallSpin' : 'largeSpin'];
    case 'GiftClaimed':
      return ['gift'];
    case 'CareerStarted':
      return ['welcome'];
    case 'SaveImported':
      return ['import'];
    default:
      return [];
  }
}
