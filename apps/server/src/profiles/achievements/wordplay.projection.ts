import { Injectable } from '@nestjs/common';
import type { WordPlayTypes } from '#engines/wordplay/game';
import type { CareerChange, Projection, Rows } from '../../projections/projection';
import { ACHIEVEMENTS } from './definitions';
import { creditTo } from './tables';

/** Remembers how many bonus words the player has found. */
@Injectable()
export class WordPlayAchievements implements Projection<WordPlayTypes, unknown, number> {
  readonly name = 'wordplay-achievements';
  readonly version = 1;
  readonly game = 'wordplay';
  readonly tables = [];

  onCareer({ playerId, events, at }: CareerChange<WordPlayTypes>, rows: Rows, bonusWordsBefore = 0): number {
    let bonusWords = bonusWordsBefore;
    for (const { event, matchId } of events) {
      const credit = creditTo(rows, playerId, at, matchId);
      if (event.type === 'TriggerMet') credit(`${event.trigger}-trigger`);
      else if (event.type === 'StarCollected') credit('grand-prize', event.collected);
      else if (event.type === 'BonusWordFound' && ++bonusWords <= ACHIEVEMENTS['fifty-bonus-words'].goal) {
        credit('fifty-bonus-words', bonusWords);
      }
    }
    return bonusWords;
  }
}
