import type { Game } from '#game/game';
import type { startExperiment } from '#protocol/experiments';
import type { InputOf } from '#protocol/route';
import { sourceOf } from '../runtime/games';

export interface DemoExperiment extends Omit<InputOf<typeof startExperiment>['body'], 'baseVersion'> {
  readonly startedDaysAgo: number;
  /** Null for one that is still running. */
  readonly stoppedDaysAgo: number | null;
}

/** Only their designs are given here; their results are whatever the simulated players do. */
const BY_GAME: Record<string, DemoExperiment> = {
  mineseeker: {
    name: 'Demo: fewer bombs, by keeping them for players far behind',
    metric: 'counter:bombs',
    goal: 'decrease',
    plannedPlayers: 100,
    share: 1,
    arms: [
      { name: 'One mine behind', changes: {}, weight: 1 },
      { name: 'Ten mines behind', changes: { bombDeficit: 10 }, weight: 1 },
    ],
    startedDaysAgo: 29,
    stoppedDaysAgo: 16,
  },
  wordplay: {
    name: 'Demo: does a larger daily gift bring players back?',
    metric: 'retention-1',
    goal: 'increase',
    plannedPlayers: 400,
    share: 1,
    arms: [
      { name: '100 coins', changes: {}, weight: 1 },
      { name: '200 coins', changes: { giftCoins: 200 }, weight: 1 },
    ],
    startedDaysAgo: 18,
    stoppedDaysAgo: null,
  },
};

export function demoExperimentOf(game: Game): DemoExperiment | undefined {
  return sourceOf(game) ? undefined : BY_GAME[game.id];
}
