import { CELLS } from './board';
import { deduce, UNDECIDED, type Constraint, type Knowledge, type Odds } from './clues';
import { groupCells, walkOrder, type Group } from './frontier';

/** All partial layouts that leave the half-filled constraints needing the same mines. */
interface Fold {
  /** A character code for each half-filled constraint: the mines it still needs. */
  readonly needs: string;
  /** By mines placed so far, less `fewest`: how many partial layouts there are. */
  ways: number[];
  fewest: number;
  /** Indexed as `ways`: in how many ways such a layout can be completed. */
  completions: number[];
}

/** Putting `mines` in one group leads from one fold to the next. */
interface Link {
  readonly from: Fold;
  readonly to: Fold;
  readonly mines: number;
}

interface Layer {
  readonly group: Group;
  readonly links: readonly Link[];
}

const BINOMIALS: number[][] = [[1]];
for (let n = 1; n <= CELLS; n++) {
  const above = BINOMIALS[n - 1] ?? [];
  BINOMIALS.push(Array.from({ length: n + 1 }, (_, k) => (above[k - 1] ?? 0) + (above[k] ?? 0)));
}
const choose = (n: number, k: number): number => (k < 0 || k > n ? 0 : (BINOMIALS[n]?.[k] ?? 0));

/** Work is counted in links between folds, which bounds both time and memory. */
export interface Budget {
  links: number;
}

/**
 * The exact chance of a mine in each covered cell, with every layout that fits the board equally likely.
 * A certainty is exactly 0 or 1. Spends from `budget`, and gives null if that runs out.
 */
export function exactOdds(knowledge: Knowledge, budget: Budget): Odds | null {
  const { cells, constraints, mines } = deduce(knowledge);
  const start: Fold = { needs: '', ways: [1], fewest: 0, completions: [0] };
  const layers = countForward(start, walkOrder(groupCells(constraints)), budget);
  if (!layers) return null;

  let free = cells.filter((known) => known === UNDECIDED).length;
  for (const { group } of layers) free -= group.cells.length;

  // The cells that touch no clue take the remaining mines, which weighs each total of the frontier.
  const end = layers.at(-1)?.links[0]?.to ?? start;
  const inFree = new Tally(free);
  end.completions = end.ways.map((ways, index) => {
    const remaining = mines - end.fewest - index;
    const completions = choose(free, remaining);
    inFree.add(remaining, ways * completions);
    return completions;
  });

  const odds = cells.map((known) => (known === UNDECIDED ? inFree.chance() : known));
  for (const layer of layers.reverse()) {
    const chance = countBack(layer);
    for (const cell of layer.group.cells) odds[cell] = chance;
  }
  return odds;
}

/** Weighs mines and safe cells apart, so that rounding cannot blur a certainty. */
class Tally {
  private mined = 0;
  private safe = 0;

  constructor(private readonly cells: number) {}

  add(mines: number, layouts: number): void {
    this.mined += mines * layouts;
    this.safe += (this.cells - mines) * layouts;
  }

  chance(): number {
    return this.mined > 0 ? this.mined / (this.mined + this.safe) : 0;
  }
}

/** Between two separate frontiers no constraint is half filled, so one walk combines them by mine total. */
function countForward(start: Fold, groups: readonly Group[], budget: Budget): Layer[] | null {
  const room = new Map<Constraint, number>();
  const layers: Layer[] = [];
  let folds = [start];
  let open: Constraint[] = [];
  for (const group of groups) {
    const size = group.cells.length;
    const involved = [...open, ...group.constraints.filter((constraint) => !room.has(constraint))];
    for (const constraint of group.constraints) {
      room.set(constraint, (room.get(constraint) ?? constraint.cells.length) - size);
    }
    const slots = involved.map((constraint) => ({
      mines: constraint.mines,
      room: room.get(constraint) ?? 0,
      touched: group.constraints.includes(constraint),
    }));

    const next = new Map<string, Fold>();
    const links: Link[] = [];
    for (const from of folds) {
      for (let mines = 0; mines <= size; mines++) {
        const needs = needsAfter(from.needs, slots, mines);
        if (needs === null) continue;
        let to = next.get(needs);
        if (!to) next.set(needs, (to = { needs, ways: [], fewest: from.fewest + mines, completions: [] }));
        addWays(to, from, mines, choose(size, mines));
        links.push({ from, to, mines });
      }
    }
    budget.links -= links.length;
    if (budget.links < 0) return null;
    layers.push({ group, links });
    folds = [...next.values()];
    for (const fold of folds) fold.completions = fold.ways.map(() => 0);
    open = involved.filter((constraint) => room.get(constraint) !== 0);
  }
  return layers;
}

interface Slot {
  readonly mines: number;
  /** The constraint's cells in later groups. */
  readonly room: number;
  readonly touched: boolean;
}

/** Null when some constraint can no longer be met. */
function needsAfter(needs: string, slots: readonly Slot[], placed: number): string | null {
  let after = '';
  let index = 0;
  for (const { mines, room, touched } of slots) {
    const need = (index < needs.length ? needs.charCodeAt(index) : mines) - (touched ? placed : 0);
    if (need < 0 || need > room) return null;
    if (room > 0) after += String.fromCharCode(need);
    index += 1;
  }
  return after;
}

function addWays(to: Fold, from: Fold, mines: number, arrangements: number): void {
  for (; to.fewest > from.fewest + mines; to.fewest--) to.ways.unshift(0);
  const shift = from.fewest + mines - to.fewest;
  while (to.ways.length < shift + from.ways.length) to.ways.push(0);
  for (let index = 0; index < from.ways.length; index++) {
    to.ways[shift + index] = (to.ways[shift + index] ?? 0) + (from.ways[index] ?? 0) * arrangements;
  }
}

/** Passes the completions back over one group, and gives the chance of a mine in each of its cells. */
function countBack({ group, links }: Layer): number {
  const size = group.cells.length;
  const tally = new Tally(size);
  for (const { from, to, mines } of links) {
    const arrangements = choose(size, mines);
    const shift = from.fewest + mines - to.fewest;
    let layouts = 0;
    for (let index = 0; index < from.ways.length; index++) {
      const completions = (to.completions[shift + index] ?? 0) * arrangements;
      from.completions[index] = (from.completions[index] ?? 0) + completions;
      layouts += (from.ways[index] ?? 0) * completions;
    }
    tally.add(mines, layouts);
  }
  return tally.chance();
}
