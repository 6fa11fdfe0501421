import { boardKey, type Board, type Move } from './board';
import { boardsAlong } from './push';
import { solve } from './solver';

export interface Outlook {
  /** Whether the board can be cleared; null when the budget ran out. */
  readonly solvable: boolean | null;
  /** The fewest moves that clear it; null when it is unsolvable or unknown. */
  readonly distance: number | null;
  /** One line of that length. */
  readonly bestLine: readonly Move[] | null;
}

export const UNKNOWN: Outlook = { solvable: null, distance: null, bestLine: null };
const LOST: Outlook = { solvable: false, distance: null, bestLine: null };

/** What a board gets once the attempt's budget is spent: enough for the last few blocks. */
const LEAST_BUDGET = 2000;

/** Solves the boards of one attempt, each once, out of one budget. */
export class Outlooks {
  private readonly known = new Map<string, Outlook>();
  private spent = 0;

  constructor(private readonly budget: { readonly step: number; readonly attempt: number }) {}

  /** `followsLost` spares the search for a board that was reached from an unsolvable one. */
  of(board: Board, followsLost: boolean): Outlook {
    const key = boardKey(board);
    const outlook = followsLost ? LOST : (this.known.get(key) ?? this.search(board));
    this.known.set(key, outlook);
    return outlook;
  }

  private search(board: Board): Outlook {
    const { step, attempt } = this.budget;
    const solution = solve(board, Math.min(step, Math.max(LEAST_BUDGET, attempt - this.spent)));
    this.spent += solution.work;
    if (solution.verdict !== 'solvable') return solution.verdict === 'unsolvable' ? LOST : UNKNOWN;

    // The rest of a shortest line is a shortest line too, so a player who follows it costs no more searching.
    const { line } = solution;
    const along = (played: number): Outlook => ({
      solvable: true,
      distance: line.length - played,
      bestLine: line.slice(played),
    });
    for (const [index, next] of boardsAlong(board, line).entries()) this.known.set(boardKey(next), along(index + 1));
    return along(0);
  }
}
