export const CONFIDENCES = ['too-few-players', 'provisional', 'firm'] as const;
export type Confidence = (typeof CONFIDENCES)[number];

/** Below this a figure is greyed and nothing is recommended. */
export const MIN_PLAYERS = 30;
export const FIRM_PLAYERS = 100;

export function sampleConfidence(players: number): Confidence {
  if (players < MIN_PLAYERS) return 'too-few-players';
  return players < FIRM_PLAYERS ? 'provisional' : 'firm';
}

export const VERDICTS = [
  'too-few-players',
  'sample-ratio-mismatch',
  'running',
  'better',
  'worse',
  'no-clear-difference',
] as const;
export type Verdict = (typeof VERDICTS)[number];
