import { seededRandom, type Random } from '#game/random';
import { layOut } from '../layout';
import { gridCells, gridSize, sortLetters, type Level } from '../level';
import type { Entry, Lexicon } from './lexicon';
import { planOf, type Plan } from './plan';

/** Enough for the nine stars of a bonus puzzle. */
const MIN_CELLS = 9;
const MAX_SIDE = 10;
const EVERYDAY_TIER = 35;
const COIN_WORD_LENGTHS = [4, 5];

/**
 * Levels 1, 2, 3 and so on, no two on the same wheel, until the words run out of wheels.
 * A level depends only on the seed and on those before it, so a longer run begins with the shorter one.
 */
export function* generateLevels(lexicon: Lexicon, seed: number): Generator<Level, void> {
  const random = seededRandom(seed);
  // The commonest words name the wheels first. Filtering comes second, so that excluding a word reorders no other.
  const wheels = random
    .shuffle(lexicon.entries)
    .filter((entry) => suitsGrid(entry, EVERYDAY_TIER) && !entry.plural)
    .sort((one, other) => Math.max(one.tier, 20) - Math.max(other.tier, 20));
  const usedWheels = new Set<string>();
  const lastAsked = new Map<string, number>();
  const passedOver = new Map<string, Set<Entry>>();

  for (let number = 1; ; number++) {
    const plan = planOf(number);
    const kind = `${plan.wheelSize} ${plan.wordCount} ${plan.maxTier}`;
    const tried = passedOver.get(kind) ?? new Set();
    passedOver.set(kind, tried);
    let level: Level | null = null;
    for (const wheel of wheels) {
      if (wheel.word.length !== plan.wheelSize || wheel.tier > plan.maxTier || tried.has(wheel)) continue;
      tried.add(wheel);
      if (usedWheels.has(sortLetters(wheel.word))) continue;
      level = build(number, plan, wheel, lexicon.spelledBy(wheel.word), lastAsked, random);
      if (level) break;
    }
    if (!level) return;
    usedWheels.add(sortLetters(level.letters));
    for (const word of level.words) lastAsked.set(word, number);
    yield level;
  }
}

function suitsGrid({ tier, decency, unfamiliar }: Entry, maxTier: number): boolean {
  return tier <= maxTier && decency === 'clean' && !unfamiliar;
}

function build(
  number: number,
  plan: Plan,
  wheel: Entry,
  spelled: readonly Entry[],
  lastAsked: ReadonlyMap<string, number>,
  random: Random,
): Level | null {
  // The filters also catch ordinary words, such as TRAP. A wheel that spells one would have to call it a miss.
  if (spelled.some(({ decency, tier }) => decency === 'offensive' && tier <= EVERYDAY_TIER)) return null;

  const freshness = (word: string): number => Math.min(1, (number - (lastAsked.get(word) ?? -Infinity)) / 20);
  const ranked = spelled
    .filter((entry) => entry !== wheel && suitsGrid(entry, plan.maxTier))
    .map(({ word, tier, plural }) => ({
      word,
      appeal: word.length * 0.6 - tier / 10 - (plural ? 2 : 0) + freshness(word) * 2 + random.next(),
    }))
    .sort((one, other) => other.appeal - one.appeal);
  const words = [wheel.word];
  for (const { word } of ranked) {
    const repeats = words.some((other) => other === `${word}S` || word === `${other}S`);
    if (!repeats && words.length < plan.wordCount) words.push(word);
  }
  if (words.length < plan.wordCount) return null;
  words.sort((one, other) => other.length - one.length || (one < other ? -1 : 1));

  const coinWords = words.filter((word) => COIN_WORD_LENGTHS.includes(word.length));
  if (plan.coinWord && coinWords.length === 0) return null;
  const { placements, unplaced } = layOut(words, random, plan.coinWord ? random.pick(coinWords) : null);
  const { rows, cols } = gridSize(placements);
  const cells = gridCells(placements.filter(({ standalone }) => !standalone)).size;
  if (unplaced.length > 0 || cells < MIN_CELLS || Math.max(rows, cols) > MAX_SIDE) return null;

  const bonusWords = spelled
    .filter(({ word, decency }) => decency !== 'offensive' && !words.includes(word))
    .map(({ word }) => word)
    .sort();
  const { group, pack } = plan;
  return { id: String(number), number, letters: wheel.word, words, bonusWords, group, pack, placements };
}
