import { Injectable } from '@nestjs/common';
import type { CollapseTypes } from '#engines/collapse/game';
import { MAX_STARS } from '#engines/collapse/stars';
import type { CareerChange, Projection, Rows } from '../../projections/projection';
import { ACHIEVEMENTS } from './definitions';
import { creditTo } from './tables';

interface Memory {
  readonly merged: string[];
  /** Level ids. */
  readonly optimal: string[];
  readonly threeStarsByWorld: Record<number, string[]>;
}

/** Gives whether the item is new to the list. */
function collect(list: string[], item: string): boolean {
  return !list.includes(item) && list.push(item) > 0;
}

@Injectable()
export class CollapseAchievements implements Projection<CollapseTypes, unknown, Memory> {
  readonly name = 'collapse-achievements';
  readonly version = 1;
  readonly game = 'collapse';
  readonly tables = [];

  onCareer(
    { playerId, steps, before, at }: CareerChange<CollapseTypes>,
    rows: Rows,
    memory: Memory = { merged: [], optimal: [], threeStarsByWorld: {} },
  ): Memory {
    const { merged, optimal, threeStarsByWorld } = memory;
    for (const { events, after, matchId } of steps) {
      const credit = creditTo(rows, playerId, at, matchId);
      for (const event of events) {
        if (event.type === 'BlocksMerged' && collect(merged, event.color)) credit('all-merges', merged.length);
        if (event.type !== 'LevelSolved') continue;
        const { level, world, worldSize, optimum } = after.start;
        if (before.bests.length === 0) credit('first-solve');
        if (event.moves === optimum && optimal.length < ACHIEVEMENTS['five-optimal'].goal && collect(optimal, level)) {
          credit('five-optimal', optimal.length);
        }
        const perfect = (threeStarsByWorld[world] ??= []);
        if (event.stars === MAX_STARS && collect(perfect, level)) {
          credit('perfect-world', Math.floor((100 * perfect.length) / worldSize));
        }
      }
    }
    return memory;
  }
}
