import type { CoinReason, PublicEvent } from '#engines/wordplay/events';
import { STARS_PER_BOARD, type Hint } from '#engines/wordplay/rules';
import type { EventDescription } from '@/game-ui/contract';
import { formatDate, plural } from '@/ui/format';
import { droppedText, EARNED_BY, HINT_LOOKS } from '../pieces';
import { placeOf } from '../replay/steps';

const COINS_FOR: Readonly<Record<Exclude<CoinReason, 'granted' | 'takenBack'>, string>> = {
  word: 'for a word',
  coinWord: 'for the coin word',
  bonusWord: 'for a bonus word',
  level: 'for a new level',
  dailyCoin: 'for the daily puzzle’s coin',
  daily: 'for finishing the daily puzzle',
  star: 'for stars',
  grandPrize: 'as the grand prize',
  hint: 'on a hint',
  target: 'on a target',
  rocket: 'on a rocket',
  welcome: 'as a welcome',
  gift: 'from the daily gift',
  spin: 'from a spin',
};
const BOARDS = { regular: 'Level', daily: 'Daily puzzle on level', bonus: 'Bonus puzzle on level' };
const FOUND = { typed: '', crossed: ', completed by other words', helped: ', completed by a hint' };
const TOKENS_FOR = { level: ' for solving levels', spin: ' from a spin', spent: '' };

// Noon without a zone is on the same date wherever the browser is.
const dayOf = (date: string): string => formatDate(`${date}T12:00`);
const tokens = (count: number, hint: Hint): string => plural(count, `${hint} token`);

/** Cells are named as the replay names them. */
export function describeEvent(event: PublicEvent): EventDescription {
  switch (event.type) {
    case 'DayVisited':
      return ['Visited', `on ${dayOf(event.date)}, day ${event.streak} of a streak`];
    case 'BoardStarted':
      return [`${BOARDS[event.view.mode]} ${event.view.level} started`];
    case 'WordFound':
      return [
        `Found ${event.word}`,
        `at ${placeOf(event)}${event.coinWord ? ', the coin word' : ''}${FOUND[event.how]}`,
      ];
    case 'BonusWordFound':
      return [`Bonus word ${event.word}`];
    case 'WordMissed':
      return [`Missed with ${event.word}`];
    case 'HintUsed':
      return [`${HINT_LOOKS[event.hint].name} used`, `for ${event.paidWith === 'token' ? 'a token' : 'coins'}`];
    case 'CellRevealed':
      return [
        `Revealed ${event.letter}`,
        `at ${placeOf(event)}${event.by === 'bonusWords' ? ', for bonus words' : ''}`,
      ];
    case 'StarCollected':
      return [`Star ${event.collected} of ${STARS_PER_BOARD}`, `at ${placeOf(event)}`];
    case 'StarLost':
      return ['Star lost', `at ${placeOf(event)}`];
    case 'DailyCoinMoved':
      return ['The daily coin moved', `to ${placeOf(event)}`];
    case 'BoardSolved':
      return [`${BOARDS[event.mode]} ${event.level} solved`];
    case 'LevelReached':
      return [`Level ${event.level} reached`];
    case 'BoardBecameReplay':
      return ['The board pays no more', 'because an imported save had solved its level'];
    case 'BonusForfeited':
      return ['Bonus puzzle forfeited'];
    case 'BoardClosed':
      return ['Board closed', event.reason === 'expired' ? 'because its day ended' : 'because too many were open'];
    case 'CoinsChanged':
      if (event.reason === 'granted') return ['Coins granted', 'by support'];
      if (event.reason === 'takenBack') return ['Coins taken back', 'by support'];
      return [event.amount < 0 ? 'Coins spent' : 'Coins earned', COINS_FOR[event.reason]];
    case 'TokensChanged':
      return [
        `${event.amount < 0 ? 'Spent' : 'Earned'} ${tokens(Math.abs(event.amount), event.hint)}`,
        `${TOKENS_FOR[event.reason]} (${event.balance} in hand)`,
      ];
    case 'TriggerMet':
      return ['Goal met', `by ${EARNED_BY[event.trigger]}${event.pack ? ` (${event.pack.name})` : ''}`];
    case 'BonusOffered':
      return ['Bonus puzzle offered', `on level ${event.level}, for ${EARNED_BY[event.trigger]}`];
    case 'TriggerDropped':
      return [droppedText(event)];
    case 'GiftClaimed':
      return ['Gift claimed', `for ${dayOf(event.date)}`];
    case 'WheelSpun':
      return [
        'Wheel spun',
        `for ${event.prize === 'coins' ? plural(event.amount, 'coin') : tokens(event.amount, event.prize)}`,
      ];
    case 'SaveImported':
      return ['Save imported', [`at level ${event.highestLevel}.`, ...(event.leftOut ?? [])].join(' ')];
  }
}
