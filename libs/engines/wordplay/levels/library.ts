import type { Level } from './level';

/** A run of levels, in order of number, that share their group and pack names. */
export interface Pack {
  /** Stays the same when levels are added to the pack or replaced. Runs that share both names are told apart. */
  readonly key: string;
  readonly group: string;
  readonly name: string;
  /** Level numbers, ascending. */
  readonly levels: readonly number[];
}

export interface Library {
  readonly levels: ReadonlyMap<number, Level>;
  /** Level numbers, ascending. They may have gaps. */
  readonly order: readonly number[];
  readonly packs: readonly Pack[];
  /** By level number. */
  readonly packOf: ReadonlyMap<number, Pack>;
  /** By date: the dailies that were under way when this was published. */
  readonly dailies?: ReadonlyMap<string, Level>;
}

export function indexLevels(levels: readonly Level[]): Library {
  const sorted = levels.toSorted((one, other) => one.number - other.number);
  const packs: (Pack & { levels: number[] })[] = [];
  const packOf = new Map<number, Pack>();
  const runs = new Map<string, number>();
  for (const { number, group, pack: name } of sorted) {
    let pack = packs.at(-1);
    if (pack?.group !== group || pack.name !== name) {
      const names = `${escapeName(group)}/${escapeName(name)}`;
      const run = (runs.get(names) ?? 0) + 1;
      runs.set(names, run);
      pack = { key: run === 1 ? names : `${names}/${run}`, group, name, levels: [] };
      packs.push(pack);
    }
    pack.levels.push(number);
    packOf.set(number, pack);
  }
  return {
    levels: new Map(sorted.map((level) => [level.number, level])),
    order: sorted.map(({ number }) => number),
    packs,
    packOf,
  };
}

function escapeName(name: string): string {
  return name.replace(/[/\\]/g, '\\$&');
}

/** How many levels have a number up to `number`, which is also the place in `order` of the first one after it. */
export function countUpTo({ order }: Library, number: number): number {
  let low = 0;
  let high = order.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((order[middle] as number) <= number) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The first level with a higher number, or null after the last. `number` need not be a level's: 0 gives the first. */
export function levelAfter(library: Library, number: number): Level | null {
  const next = library.order[countUpTo(library, number)];
  return next === undefined ? null : (library.levels.get(next) as Level);
}
