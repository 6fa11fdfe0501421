import type { Rules } from '#engines/mineseeker/rules';
import { BONUS_NAMES } from '#engines/mineseeker/scoring';
import type { SeatView } from '#engines/mineseeker/view';
import { formatNumber, plural } from '@/ui/format';

export interface Statistic {
  readonly name: string;
  explain(rules: Rules): string;
  show(seat: SeatView): string;
}

const points = (count: number): string => plural(count, 'point');

export const STATISTICS: readonly Statistic[] = [
  {
    name: BONUS_NAMES.blindHit,
    explain: (rules) => `Mines with no open clue beside them. ${points(rules.blindHitPoints)} each.`,
    show: (seat) => `${seat.blindHits}`,
  },
  {
    name: BONUS_NAMES.edgeMine,
    explain: (rules) => `Mines on the edge of the board. ${points(rules.edgeMinePoints)} each.`,
    show: (seat) => `${seat.edgeMines}`,
  },
  {
    name: BONUS_NAMES.endgameMine,
    explain: (rules) =>
      `Mines found with ${rules.endgameThreshold} or fewer left. ${points(rules.endgamePoints)} each.`,
    show: (seat) => `${seat.endgameMines}`,
  },
  {
    name: BONUS_NAMES.safeCell,
    explain: (rules) =>
      `Points from clicks that open ${rules.safeCellMinimum} or more cells, at ${rules.safeCellPoints} a cell.`,
    show: (seat) => formatNumber(seat.safeCellBonus),
  },
  {
    name: 'Chain Combo',
    explain: () => 'Mines in a row: the best (and now).',
    show: (seat) => `${seat.chainBest} (${seat.chainCurrent})`,
  },
  {
    name: 'Biggest Reveal',
    explain: () => 'The most cells opened by one click.',
    show: (seat) => `${seat.biggestReveal}`,
  },
];
