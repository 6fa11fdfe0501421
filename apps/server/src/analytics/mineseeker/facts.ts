import { CELLS, MINES } from '#engines/mineseeker/board';
import type { MineSeekerEvent } from '#engines/mineseeker/events';
import type { Rules } from '#engines/mineseeker/rules';
import { scoreMine, scoreOpening, type Bonuses } from '#engines/mineseeker/scoring';

/**
 * All that scoring reads of one click, as a small number: the cells that it opened or, from `FIRST_MINE` up, a mine's
 * facts. There are a few hundred, so history is re-scored by scoring each of them once.
 */
export type Fact = number;

const FIRST_MINE = CELLS;
const [BLIND, EDGE, PER_MINE_LEFT] = [1, 2, 4];
const FACTS = FIRST_MINE + (MINES + 1) * PER_MINE_LEFT;

export function factOf(event: MineSeekerEvent): Fact | null {
  if (event.type === 'CellsOpened') return event.cells.length;
  if (event.type !== 'MineFound') return null;
  return FIRST_MINE + event.minesLeft * PER_MINE_LEFT + (event.blind ? BLIND : 0) + (event.edge ? EDGE : 0);
}

/** What each fact earns under `rules`, by fact. */
export function scoreFacts(rules: Rules): Bonuses[] {
  return Array.from({ length: FACTS }, (_, fact) => {
    if (fact < FIRST_MINE) return scoreOpening(fact, rules);
    const mine = fact - FIRST_MINE;
    const minesLeft = Math.floor(mine / PER_MINE_LEFT);
    return scoreMine({ blind: (mine & BLIND) !== 0, edge: (mine & EDGE) !== 0, minesLeft }, rules);
  });
}
