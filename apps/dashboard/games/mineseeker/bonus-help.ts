import type { Rules } from '#engines/mineseeker/rules';
import { BONUS_NAMES } from '#engines/mineseeker/scoring';
import type { SeatView } from '#engines/mineseeker/view';
import { formatNumber, plural } from '@/ui/format';

export interface Statistic {
  readonly name: string;
  explain(rules: Rules): string;
  /** `note` says how the value comes about. */
  show(seat: SeatView, rules: Rules): { value: number; note?: string };
}

const points = (count: number): string => plural(count, 'point');
const times = (count: number, each: number): ReturnType<Statistic['show']> => ({
  value: count * each,
  note: `${count} × ${formatNumber(each)}`,
});

/** Their values are points, and add up to a seat's `bonusPoints`. */
export const BONUSES: readonly Statistic[] = [
  {
    name: BONUS_NAMES.blindHit,
    explain: (rules) => `Mines with no open clue beside them. ${points(rules.blindHitPoints)} each.`,
    show: (seat, rules) => times(seat.blindHits, rules.blindHitPoints),
  },
  {
    name: BONUS_NAMES.edgeMine,
    explain: (rules) => `Mines on the edge of the board. ${points(rules.edgeMinePoints)} each.`,
    show: (seat, rules) => times(seat.edgeMines, rules.edgeMinePoints),
  },
  {
    name: BONUS_NAMES.endgameMine,
    explain: (rules) =>
      `Mines found with ${rules.endgameThreshold} or fewer left. ${points(rules.endgamePoints)} each.`,
    show: (seat, rules) => times(seat.endgameMines, rules.endgamePoints),
  },
  {
    name: BONUS_NAMES.safeCell,
    explain: (rules) =>
      `Points from clicks that open ${rules.safeCellMinimum} or more cells, at ${rules.safeCellPoints} a cell.`,
    show: ({ safeCellBonus }, { safeCellPoints }) =>
      times(Math.round(safeCellBonus / (safeCellPoints || 1)), safeCellPoints),
  },
];

export const RECORDS: readonly Statistic[] = [
  {
    name: 'Chain Combo',
    explain: () => 'The most mines in a row.',
    show: (seat) => ({ value: seat.chainBest, note: `now ${seat.chainCurrent}` }),
  },
  {
    name: 'Biggest Reveal',
    explain: () => 'The most cells opened by one click.',
    show: (seat) => ({ value: seat.biggestReveal }),
  },
];
