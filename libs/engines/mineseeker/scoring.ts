import type { Rules } from './rules';

export const BONUS_TYPES = ['blindHit', 'edgeMine', 'endgameMine', 'safeCell'] as const;
export type BonusType = (typeof BONUS_TYPES)[number];

export const BONUS_NAMES: Readonly<Record<BonusType, string>> = {
  blindHit: 'Blind Hit',
  edgeMine: 'Edge Mine',
  endgameMine: 'Endgame Mine',
  safeCell: 'Safe Cell',
};

/** The points of each bonus whose condition a click met. A bonus that the rules price at 0 is still listed. */
export type Bonuses = Partial<Record<BonusType, number>>;

/** What scoring needs to know of a clicked mine, judged on the board before the click. */
export interface MineFacts {
  readonly blind: boolean;
  readonly edge: boolean;
  readonly minesLeft: number;
}

export function scoreMine({ blind, edge, minesLeft }: MineFacts, rules: Rules): Bonuses {
  const bonuses: Bonuses = {};
  if (blind) bonuses.blindHit = rules.blindHitPoints;
  if (edge) bonuses.edgeMine = rules.edgeMinePoints;
  if (minesLeft <= rules.endgameThreshold) bonuses.endgameMine = rules.endgamePoints;
  return bonuses;
}

export function scoreOpening(cellsOpened: number, rules: Rules): Bonuses {
  if (cellsOpened < rules.safeCellMinimum) return {};
  return { safeCell: (cellsOpened * toTenths(rules.safeCellPoints)) / 10 };
}

/** Points come in steps of 0.1, so sums are exact when taken in tenths. */
export const toTenths = (points: number): number => Math.round(points * 10);

export const addPoints = (a: number, b: number): number => (toTenths(a) + toTenths(b)) / 10;

export function totalPoints({ blindHit = 0, edgeMine = 0, endgameMine = 0, safeCell = 0 }: Bonuses): number {
  return (toTenths(blindHit) + toTenths(edgeMine) + toTenths(endgameMine) + toTenths(safeCell)) / 10;
}
