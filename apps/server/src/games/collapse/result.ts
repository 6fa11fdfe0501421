/** How an attempt turned out: all that its stars, and what they open, depend on. */
export interface Result {
  readonly level: string;
  readonly board: string;
  readonly world: number;
  /** The par that it was played under. */
  readonly par: number;
  /** Net of undo; null unless it was solved. */
  readonly moves: number | null;
  /** As awarded at the time; 0 unless it was solved. */
  readonly stars: number;
}

/** One short text without commas, so that a player's results can be fetched as a single string. */
export function encodeResult({ level, board, world, par, moves, stars }: Result): string {
  return `${level} ${board} ${world} ${par} ${moves ?? 0} ${stars}`;
}

export function decodeResult(text: string): Result {
  const [level = '', board = '', ...numbers] = text.split(' ');
  const [world = 0, par = 0, moves = 0, stars = 0] = numbers.map(Number);
  return { level, board, world, par, moves: moves || null, stars };
}
