import { share } from '#analytics/index';
import { rulesSchema, type Rules } from '#engines/mineseeker/rules';
import { scoreMine, scoreOpening, type BonusType } from '#engines/mineseeker/scoring';
import type { Sweep } from '../game-analytics';
import { paysFigure } from './bonuses';
import { countOf, Sample } from './sample';
import { matchesWith } from './slices';
import type { MeasureName, MineInquiry } from './tables';

export const THRESHOLDS = ['endgameThreshold', 'safeCellMinimum'] as const;
type Threshold = (typeof THRESHOLDS)[number];

/** A match pays a threshold's bonus exactly when its best placed click does: its last mine, or its biggest reveal. */
interface Deciding {
  readonly type: BonusType;
  readonly measure: MeasureName;
  points(value: number, rules: Rules): number | undefined;
}

const DECIDING: Readonly<Record<Threshold, Deciding>> = {
  endgameThreshold: {
    type: 'endgameMine',
    measure: 'fewest_left',
    points: (minesLeft, rules) => scoreMine({ blind: false, edge: false, minesLeft }, rules).endgameMine,
  },
  safeCellMinimum: {
    type: 'safeCell',
    measure: 'biggest_reveal',
    points: (cells, rules) => scoreOpening(cells, rules).safeCell,
  },
};

/** The matches whose play meets a bonus's condition under `rules`, whatever they were scored by. */
export function matchesMeeting(type: BonusType, rules: Rules): string {
  switch (type) {
    case 'blindHit':
      return matchesWith('blind_hits', 1);
    case 'edgeMine':
      return matchesWith('edge_mines', 1);
    case 'endgameMine':
      return matchesWith('fewest_left', 0, rules.endgameThreshold);
    case 'safeCell':
      return matchesWith('biggest_reveal', rules.safeCellMinimum);
  }
}

export async function sweep(inquiry: MineInquiry, rule: Threshold): Promise<Sweep> {
  const deciding = DECIDING[rule];
  const { minValue, maxValue } = rulesSchema.shape[rule];
  const sample = await Sample.read(inquiry);
  const counts = sample.counts(deciding.measure);

  const curve: Sweep['curve'] = [];
  for (let threshold = minValue ?? 0; threshold <= (maxValue ?? 0); threshold++) {
    const rules = { ...inquiry.rules, [rule]: threshold };
    const paid = countOf(counts, (value) => (deciding.points(value, rules) ?? 0) > 0);
    const slice = paid > 0 ? matchesMeeting(deciding.type, rules) : undefined;
    curve.push({ threshold, ...share(paid, sample.matches), slice });
  }
  const { label } = paysFigure(deciding.type);
  return { label, unit: 'share', of: 'matches', players: sample.countPlayers(), assumption: null, curve };
}
