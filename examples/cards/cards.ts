// Cards and tricks, for both the rules and the board.

export const SUITS = ['spades', 'hearts', 'clubs', 'diamonds'] as const;
export type Suit = (typeof SUITS)[number];

export interface Card {
  readonly suit: Suit;
  readonly rank: number;
}

export interface PlayedCard extends Card {
  readonly seat: number;
}

/** In the order of play. */
export type Trick = readonly PlayedCard[];

/** A card of another suit than the one that was led. */
export function isStowaway(card: Card, trick: readonly Card[]): boolean {
  return card.suit !== trick[0].suit;
}

/** The highest card of the suit that was led. */
export function highest<Each extends Card>(trick: readonly Each[]): Each {
  return trick.reduce((best, card) => (card.suit === best.suit && card.rank > best.rank ? card : best));
}

/** What a trick scores for the seat that takes it. */
export function worth(trick: readonly Card[]): number {
  return trick.reduce((sum, card) => sum + (isStowaway(card, trick) ? -2 : 1), 0);
}
