import type { Constraint } from './clues';

/** Cells that touch the same constraints, and so are equally likely to hold a mine. */
export interface Group {
  readonly cells: readonly number[];
  readonly constraints: readonly Constraint[];
}

export function groupCells(constraints: readonly Constraint[]): Group[] {
  const touching = new Map<number, { key: string; constraints: Constraint[] }>();
  constraints.forEach((constraint, index) => {
    for (const cell of constraint.cells) {
      const entry = touching.get(cell) ?? { key: '', constraints: [] };
      entry.key += String.fromCharCode(index);
      entry.constraints.push(constraint);
      touching.set(cell, entry);
    }
  });
  const groups = new Map<string, Group & { cells: number[] }>();
  for (const [cell, entry] of touching) {
    const group = groups.get(entry.key) ?? { cells: [], constraints: entry.constraints };
    group.cells.push(cell);
    groups.set(entry.key, group);
  }
  return [...groups.values()];
}

/**
 * Orders the groups so that few constraints are half filled at any point, since the work of counting grows
 * with their number: always finish next the constraint that opens the fewest others.
 */
export function walkOrder(groups: readonly Group[]): Group[] {
  const waiting = new Map<Constraint, Set<Group>>();
  for (const group of groups) {
    for (const constraint of group.constraints) {
      waiting.set(constraint, (waiting.get(constraint) ?? new Set<Group>()).add(group));
    }
  }
  const open = new Set<Constraint>();
  const order: Group[] = [];

  const opensAnew = (constraint: Constraint): number => {
    let count = 0;
    for (const group of waiting.get(constraint) ?? []) {
      for (const other of group.constraints) if (!open.has(other)) count += 1;
    }
    return count;
  };

  while (waiting.size > 0) {
    const next = leastBy(open.size > 0 ? open : waiting.keys(), opensAnew);
    for (const group of (next && waiting.get(next)) ?? []) {
      order.push(group);
      for (const constraint of group.constraints) {
        const left = waiting.get(constraint);
        left?.delete(group);
        open.add(constraint);
        if (left?.size) continue;
        open.delete(constraint);
        waiting.delete(constraint);
      }
    }
  }
  return order;
}

function leastBy<Item>(items: Iterable<Item>, cost: (item: Item) => number): Item | undefined {
  let least: Item | undefined;
  let leastCost = Infinity;
  for (const item of items) {
    const itemCost = cost(item);
    if (itemCost < leastCost) [least, leastCost] = [item, itemCost];
  }
  return least;
}
