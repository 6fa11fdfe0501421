// What makes a level hard, each measured on a region that holds a solution.
import type { Checkpoint } from '../editing';
import type { Random } from '../random';
import { isLive, type Position, type Region } from './region';

/** A way that is at most this many moves longer than the shortest counts towards a width. */
const DETOUR = 10;
/** Jarušek and Pelánek's bonus for a step towards the goal. */
const PULL = 25;
export const LONGEST_WALK = 5000;
/** Walks go on until they have weighed this many moves. */
const WALKS = { least: 10, most: 200, moves: 250_000 };
const SEARCHES = 8;
/** A searcher misjudges a position by fewer moves than this. */
const BLUR = 4;
/** A greater lower bound tells a searcher nothing more. */
const FARTHEST = 5000;

/** The steps of a solution, each counted as 1 / the number of states that a nearly shortest way can be in there. */
export function bottlenecks(region: Region): number {
  const [{ toGoal: length }] = region;
  const widths = new Int32Array(length + 1);
  for (const { fromStart, toGoal } of region) {
    if (toGoal <= length && fromStart + toGoal <= length + DETOUR) widths[toGoal] = (widths[toGoal] as number) + 1;
  }
  return widths.subarray(1).reduce((sum, width) => sum + 1 / width, 0);
}

/** The steps of a solution, each counted as the share of its moves that lead into a trap. */
export function traps([start]: Region): number {
  let [at, sum] = [start, 0];
  while (!at.solved) {
    const [next, toGoal]: [readonly Position[], number] = [at.next ?? [], at.toGoal];
    sum += next.filter(isTrap).length / next.length;
    at = next.find((position) => position.toGoal < toGoal) as Position;
  }
  return sum;
}

/** No way on was found. Within two moves of the region's edge, that only means that none was looked for. */
function isTrap(position: Position): boolean {
  return !isLive(position) && !!position.next?.every(({ next }) => next);
}

/**
 * The typical length of Jarušek and Pelánek's walk. It never enters a dead end, and feels the goal's pull more, the
 * nearer it is.
 */
export function walkLength([start]: Region, random: Random, checkpoint: Checkpoint): number {
  const weightOf = (from: Position, to: Position): number =>
    isLive(to) ? from.toGoal + (to.toGoal < from.toGoal ? PULL : 0) : 0;
  const lengths: number[] = [];
  let weighed = 0;
  while (lengths.length < (weighed < WALKS.moves ? WALKS.most : WALKS.least)) {
    let [at, steps] = [start, 0];
    for (; !at.solved && steps < LONGEST_WALK; steps++) {
      checkpoint();
      const [from, next] = [at, at.next ?? []];
      let left = random.next() * next.reduce((sum, to) => sum + weightOf(from, to), 0);
      at = next.find((to) => (left -= weightOf(from, to)) < 0) ?? from;
      weighed += next.length;
    }
    lengths.push(steps);
  }
  return geometricMean(lengths);
}

/**
 * The states that a searcher looks at, for each state that leads to a solution. It tries first what looks nearest by
 * the lower bound, so this is high where the obvious moves are wrong.
 */
export function wastedSearch(region: Region, random: Random, checkpoint: Checkpoint): number {
  const searches = Array.from({ length: SEARCHES }, () => search(region, random, checkpoint));
  return geometricMean(searches) / region.filter(isLive).length;
}

function search(region: Region, random: Random, checkpoint: Checkpoint): number {
  const seen = new Uint8Array(region.length).fill(1, 0, 1);
  // By how far from the goal they look.
  const open: (Position[] | undefined)[] = [[region[0]]];
  let looked = 0;
  for (let nearest = 0; nearest < open.length;) {
    const equals = open[nearest];
    if (!equals?.length) {
      nearest++;
      continue;
    }
    checkpoint();
    const chosen = random.below(equals.length);
    const { next } = equals[chosen] as Position;
    equals[chosen] = equals.at(-1) as Position;
    equals.pop();
    looked++;
    for (const position of next ?? []) {
      if (position.solved) return looked;
      if (seen[position.index] || position.bound === Infinity) continue;
      seen[position.index] = 1;
      const looks = Math.max(0, Math.min(FARTHEST, Math.ceil(position.bound))) + random.below(BLUR);
      (open[looks] ??= []).push(position);
      nearest = Math.min(nearest, looks);
    }
  }
  return looked;
}

function geometricMean(values: readonly number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}
