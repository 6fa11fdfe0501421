/** All that the predictor knows of a level. */
export interface StateGraph<State> {
  readonly start: State;
  /** Equal for states that play alike. */
  key(state: State): string;
  /** The state after each legal move. None for a lost position. */
  successors(state: State): readonly State[];
  solved(state: State): boolean;
  /** Never more than the moves still needed, and `Infinity` for a lost position. */
  lowerBound?(state: State): number;
}
