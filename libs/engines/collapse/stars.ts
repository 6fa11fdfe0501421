export type Stars = 1 | 2 | 3;

export interface Scoring {
  readonly par: number;
  readonly twoStarSlack: number;
}

/** The stars for clearing a board in `moves`, net of undo. */
export function starsFor(moves: number, { par, twoStarSlack }: Scoring): Stars {
  if (moves <= par) return 3;
  return moves <= par + twoStarSlack ? 2 : 1;
}
