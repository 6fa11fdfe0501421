export const STRENGTHS = ['easy', 'medium', 'hard'] as const;
export type Strength = (typeof STRENGTHS)[number];

export const BOT_IDS: Readonly<Record<Strength, string>> = {
  easy: 'bot-easy',
  medium: 'bot-medium',
  hard: 'bot-hard',
};

export const BOT_NAMES: Readonly<Record<string, string>> = {
  [BOT_IDS.easy]: 'Easy bot',
  [BOT_IDS.medium]: 'Medium bot',
  [BOT_IDS.hard]: 'Hard bot',
};

/** Undefined for a player who is no bot. */
export function strengthOf(playerId: string | null): Strength | undefined {
  return STRENGTHS.find((strength) => BOT_IDS[strength] === playerId);
}
