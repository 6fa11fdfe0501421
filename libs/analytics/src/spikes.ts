import { MIN_PLAYERS } from './confidence';
import { median } from './quantiles';

const LEVELS_EACH_SIDE = 3;
const SPIKE_MARGIN = 0.1;

export interface MeasuredLevel {
  readonly difficulty: number | null;
  readonly low: number;
  readonly players: number;
}

export interface SpikeFlag {
  /** The median difficulty of the levels around it; null when none of them has been played. */
  neighbours: number | null;
  spike: boolean;
}

/** Takes levels in the order of play. A spike's whole interval lies more than 0.10 above its neighbours. */
export function flagSpikes<Level extends MeasuredLevel>(levels: readonly Level[]): (Level & SpikeFlag)[] {
  return levels.map((level, index) => {
    const around = [
      ...levels.slice(Math.max(0, index - LEVELS_EACH_SIDE), index),
      ...levels.slice(index + 1, index + 1 + LEVELS_EACH_SIDE),
    ];
    const neighbours = median(around.flatMap(({ difficulty }) => difficulty ?? []));
    const spike = neighbours !== null && level.players >= MIN_PLAYERS && level.low > neighbours + SPIKE_MARGIN;
    // With a spread, a chart of 1,000 levels takes about a third longer on Node 20.
    return Object.assign({}, level, { neighbours, spike });
  });
}
