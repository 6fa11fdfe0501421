// Imports 1,000 levels of 2 to 20 real words, as a studio's chunk file would bring them.
const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { seededRandom } = require('#game/random');
const { unwrap } = require('#game/refusal');
const { loadLexicon } = require('#engines/wordplay/levels/generator/lexicon');
const { gridSize } = require('#engines/wordplay/levels/level');
const { levelSupport } = require('#engines/wordplay/levels/support');

const LEVELS = 1000;

function studioChunk() {
  const random = seededRandom(1);
  const lexicon = loadLexicon();
  const wheels = lexicon.entries.filter(({ tier }) => tier <= 35);
  const chunk = {};
  for (let number = 1; number <= LEVELS;) {
    const { word: wheel } = random.pick(wheels);
    const count = 2 + (number % 19);
    const others = lexicon.spelledBy(wheel).filter(({ word, tier }) => word !== wheel && tier <= 50);
    if (others.length < count - 1) continue;
    const words = random.shuffle(others.map(({ word }) => word)).slice(0, count - 1);
    chunk[number++] = [wheel, [wheel, ...words], 'Studio', `Pack ${Math.ceil(number / 20)}`];
  }
  return chunk;
}

function timed(work) {
  const start = process.cpuUsage();
  const value = work();
  const { user, system } = process.cpuUsage(start);
  return [value, (user + system) / 1000];
}

async function run() {
  const chunk = studioChunk();
  const files = [{ name: 'studio.json', text: JSON.stringify(chunk) }];
  const [{ levels }, importCpuMs] = timed(() => unwrap(levelSupport.read(files, [])));
  const readContent = (path) => readFileSync(join(__dirname, '../../libs/engines/wordplay/content', path), 'utf8');
  const [, shippedLoadCpuMs] = timed(() => levelSupport.index(levelSupport.shipped(readContent)));

  const words = Object.values(chunk).flatMap(([, given]) => given).length;
  const sides = levels.map(({ placements }) => Math.max(...Object.values(gridSize(placements)))).sort((a, b) => a - b);
  return {
    levels: levels.length,
    words,
    placedShare: levels.flatMap((level) => level.words).length / words,
    medianSide: sides[sides.length >> 1],
    longestSide: sides.at(-1),
    importCpuMs,
    shippedLoadCpuMs,
  };
}

module.exports = { run };
if (require.main === module) run().then(console.log);
