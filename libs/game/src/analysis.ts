export const GRADES = ['best', 'good', 'inaccuracy', 'mistake', 'blunder'] as const;
export type Grade = (typeof GRADES)[number];

/** One accepted command of a match, secrets included. The start is `seq` 0. */
export interface PlayedStep<T extends { event: unknown; match: unknown }> {
  readonly seq: number;
  readonly at: number;
  readonly actor: string;
  readonly events: readonly T['event'][];
  /** The match after this step. */
  readonly state: T['match'];
}

export interface AnalysedStep {
  readonly seq: number;
  /** Who made the move; null for a step that is no move. */
  readonly playerId: string | null;
  /** Null for a step that is no move, or that the budget left unknown. */
  readonly grade: Grade | null;
  /** The step's height on the game's analysis graph; null when unknown. */
  readonly value: number | null;
  /** What happened and what was better, in a sentence or two. */
  readonly note: string;
}

export interface PlayerAnalysis {
  readonly playerId: string;
  readonly grades: Readonly<Record<Grade, number>>;
}

/** A game extends the steps and the players with fields of its own. */
export interface Analysis {
  /** One for each step of the replay, the start included. */
  readonly steps: readonly AnalysedStep[];
  readonly players: readonly PlayerAnalysis[];
}

export function countGrades(steps: readonly AnalysedStep[], playerId: string): Record<Grade, number> {
  const counts = { best: 0, good: 0, inaccuracy: 0, mistake: 0, blunder: 0 };
  for (const step of steps) if (step.playerId === playerId && step.grade) counts[step.grade] += 1;
  return counts;
}
