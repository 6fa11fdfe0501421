/** What the generator makes of one level number. */
export interface Plan {
  readonly group: string;
  readonly pack: string;
  readonly wheelSize: number;
  readonly wordCount: number;
  /** The rarest SCOWL tier that its grid words may come from. */
  readonly maxTier: number;
  readonly coinWord: boolean;
}

const FIRST_GROUPS = [
  { group: 'Daybreak', packSize: 4, packs: ['First Light', 'Dewdrop', 'Birdsong'] },
  { group: 'Meadow', packSize: 8, packs: ['Clover', 'Buttercup', 'Honeybee', 'Skylark', 'Hedgerow'] },
  { group: 'Woodland', packSize: 16, packs: ['Acorn', 'Bluebell', 'Canopy'] },
];

/** These come round again, numbered, when more levels are asked for. */
const LATER_GROUPS = [
  { group: 'Riverside', packs: ['Wellspring', 'Kingfisher', 'Waterfall', 'Estuary'] },
  { group: 'Seashore', packs: ['Driftwood', 'Tide Pool', 'Lighthouse', 'Coral Reef'] },
  { group: 'Desert', packs: ['Sandstone', 'Mirage', 'Oasis', 'Caravan'] },
  { group: 'Rainforest', packs: ['Orchid', 'Toucan', 'Monsoon', 'Treetop'] },
  { group: 'Highlands', packs: ['Foothills', 'Heather', 'Ridgeline', 'Summit'] },
  { group: 'Harvest', packs: ['Orchard', 'Windmill', 'Vineyard', 'Bonfire'] },
  { group: 'Arctic', packs: ['Snowdrift', 'Glacier', 'Narwhal', 'Aurora'] },
  { group: 'Night Sky', packs: ['Twilight', 'Crescent', 'Comet', 'Milky Way'] },
];
const LATER_PACK_SIZE = 16;
const LATER_GROUP_SIZE = 4 * LATER_PACK_SIZE;
const LAST_EARLY_LEVEL = 100;

export const SHIPPED_COUNT = LAST_EARLY_LEVEL + LATER_GROUPS.length * LATER_GROUP_SIZE;
export const SHIPPED_SEED = 1;

export function planOf(number: number): Plan {
  const names = namesOf(number);
  const early = { ...names, maxTier: 20, coinWord: false };
  if (number <= 12) return { ...early, wheelSize: 4, wordCount: 2 + Math.ceil(number / 4) };
  if (number <= 52) return { ...early, wheelSize: 5, wordCount: number <= 20 ? 6 + (number % 2) : 7 + (number % 2) };
  if (number <= LAST_EARLY_LEVEL) return { ...early, wheelSize: 6, wordCount: 8 + (number % 2) };
  // Each pack starts on six letters and ends on seven, and later groups turn sooner.
  const inPack = (number - LAST_EARLY_LEVEL - 1) % LATER_PACK_SIZE;
  const wheelSize = inPack < Math.max(3, 11 - Math.floor(number / LATER_GROUP_SIZE)) ? 6 : 7;
  return { ...names, wheelSize, wordCount: wheelSize + 4 + (number % 3), maxTier: 35, coinWord: number % 5 === 0 };
}

function namesOf(number: number): Pick<Plan, 'group' | 'pack'> {
  let before = number - 1;
  for (const { group, packSize, packs } of FIRST_GROUPS) {
    const pack = packs[Math.floor(before / packSize)];
    if (pack) return { group, pack };
    before -= packSize * packs.length;
  }
  const groupsBefore = Math.floor(before / LATER_GROUP_SIZE);
  const round = Math.floor(groupsBefore / LATER_GROUPS.length) + 1;
  const { group, packs } = LATER_GROUPS[groupsBefore % LATER_GROUPS.length] as (typeof LATER_GROUPS)[number];
  const pack = packs[Math.floor((before % LATER_GROUP_SIZE) / LATER_PACK_SIZE)] as string;
  return { group: round === 1 ? group : `${group} ${round}`, pack };
}
