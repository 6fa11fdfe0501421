import { MIN_PLAYERS } from './confidence';
import { median } from './quantiles';
import { share, type Share } from './rates';

/** A player who has not played for this many whole days has left. */
export const IDLE_DAYS = 7;

const LEVELS_EACH_SIDE = 3;
/** Half a spike's margin, since far fewer leave at a level than fail it. */
const MARGIN = 0.05;

export interface Leavers {
  readonly players: number;
  readonly leftUncleared: number;
  readonly leftCleared: number;
}

export interface LeavingFlag {
  /** The share who left, without those who finished the game. */
  readonly lost: Share;
  /** The median of that share around it; null when none of those levels has enough players. */
  readonly neighbours: number | null;
  readonly flagged: boolean;
}

/** Takes all of a game's levels in the order of play, and flags those whose whole interval lies 0.05 above their neighbours. */
export function flagLeaving(levels: readonly Leavers[]): LeavingFlag[] {
  const shares = levels.map(({ players, leftUncleared, leftCleared }, index) =>
    share(leftUncleared + (index === levels.length - 1 ? 0 : leftCleared), players),
  );
  return shares.map((lost, index) => {
    const around = [
      ...shares.slice(Math.max(0, index - LEVELS_EACH_SIDE), index),
      ...shares.slice(index + 1, index + 1 + LEVELS_EACH_SIDE),
    ];
    const neighbours = median(around.flatMap(({ value, n }) => (value !== null && n >= MIN_PLAYERS ? value : [])));
    const flagged = neighbours !== null && lost.n >= MIN_PLAYERS && lost.low > neighbours + MARGIN;
    return { lost, neighbours, flagged };
  });
}
