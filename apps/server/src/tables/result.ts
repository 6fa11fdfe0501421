/** One attempt as a studio reports it. `player` and `id` are the studio's own. */
export interface ReportedResult {
  readonly player: string;
  readonly level: string;
  readonly won: boolean;
  /** Epoch milliseconds. */
  readonly time: number | null;
  readonly moves: number | null;
  readonly seconds: number | null;
  readonly id: string | null;
}
