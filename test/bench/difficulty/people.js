// The predictor, through the Sokoban template, against people's play. The data is that of Chu, Zheng and Fan (2025),
// "What makes people think a puzzle is fun to solve?": levels.csv, and trials.csv if it lies beside it.
const { createHash } = require('node:crypto');
const { existsSync, mkdirSync, readFileSync, writeFileSync } = require('node:fs');
const { dirname, join } = require('node:path');
const { setImmediate: turn } = require('node:timers/promises');
const { parse } = require('csv-parse/sync');
const { calibrate, median, placeScore, quantile, spearman } = require('kibitz/analytics');
const { seededRandom } = require('#game/random');
const { forecastOf, loadGame, readLevel } = require('./games');

const RESAMPLES = 2000;
const COLUMNS = ['id', 'collection', 'layout', 'played', 'solved', 'shortest_solution'];

const sha256 = (text) => createHash('sha256').update(text).digest();
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const rankBy = (name, rows) => spearman(rows.map((row) => [row[name], row.difficulty])).value ?? 0;

/** The predictor's measures and weights were chosen on these collections. The others are held out. */
const calibrates = ({ collection }) => sha256(collection)[0] % 2 === 0;

function groupBy(rows, keyOf) {
  const groups = new Map(rows.map((row) => [keyOf(row), []]));
  for (const row of rows) groups.get(keyOf(row)).push(row);
  return groups;
}

function readTable(file, columns) {
  const rows = parse(readFileSync(file), { columns: true, bom: true });
  const missing = columns.filter((column) => !(column in (rows[0] ?? {})));
  if (missing.length > 0) throw new Error(`${file} has no rows with ${missing.join(', ')}.`);
  return rows;
}

function levelOf(game, layout, keep) {
  const file = keep && join(keep, `${sha256(layout).toString('hex').slice(0, 16)}.json`);
  if (file && existsSync(file)) return JSON.parse(readFileSync(file, 'utf8'));
  const level = readLevel(game, 'level', { rows: layout.split('|') });
  if (file) writeFileSync(file, JSON.stringify(level));
  return level;
}

/** Both correlations and their difference, with 95% intervals from drawing whole groups of levels again. */
function compare(rows, groupOf) {
  const [random, groups] = [seededRandom(1), [...groupBy(rows, groupOf).values()]];
  const figuresOf = (sample) => {
    const [predictor, baseline] = [rankBy('score', sample), rankBy('shortest', sample)];
    return { predictor, baseline, lead: predictor - baseline };
  };
  const draws = Array.from({ length: RESAMPLES }, () => figuresOf(groups.flatMap(() => random.pick(groups))));
  const figures = Object.entries(figuresOf(rows)).map(([name, value]) => {
    const drawn = draws.map((draw) => draw[name]);
    return [name, { value, low: quantile(drawn, 0.025), high: quantile(drawn, 0.975) }];
  });
  return { levels: rows.length, ...Object.fromEntries(figures) };
}

function byCollection(rows) {
  return {
    collections: new Set(rows.map(({ collection }) => collection)).size,
    pastTheSolversBudget: rows.filter(({ level }) => level?.solution === null).length,
    refusedByTheTemplate: rows.filter(({ level }) => !level).length,
    ...compare(rows, ({ collection }) => collection),
  };
}

function calibratedOn(known, heldOut) {
  const calibration = calibrate(known);
  const placed = heldOut.map(({ score, difficulty }) => ({ difficulty, ...placeScore(calibration, score).difficulty }));
  const typical = median(known.map(({ difficulty }) => difficulty));
  return {
    withinRange: mean(placed.map(({ difficulty, low, high }) => Number(low <= difficulty && difficulty <= high))),
    meanRange: mean(placed.map(({ low, high }) => high - low)),
    meanError: mean(placed.map(({ difficulty, value }) => Math.abs(difficulty - value))),
    meanErrorOfGuessingTheMedian: mean(placed.map(({ difficulty }) => Math.abs(difficulty - typical))),
  };
}

/** Other people's first attempts at a few of the same levels, from both halves. */
function inTrials(file, rows) {
  const named = new Map(rows.map((row) => [`${row.collection} ${row.id.split('_').at(-1)}`, row]));
  const attempts = groupBy(readTable(file, ['level_name', 'solved']), ({ level_name }) => level_name);
  const played = [...attempts].flatMap(([name, each]) =>
    named.has(name) ? { ...named.get(name), difficulty: 1 - mean(each.map(({ solved }) => Number(solved))) } : [],
  );
  return compare(played, ({ id }) => id);
}

async function againstPeople(file, keep) {
  const game = await loadGame('./examples/puzzle/game.ts');
  if (keep) mkdirSync(keep, { recursive: true });
  const rows = [];
  for (const { id, collection, layout, played, solved, shortest_solution } of readTable(file, COLUMNS)) {
    const level = levelOf(game, layout, keep);
    const people = { players: Number(played), difficulty: 1 - solved / played, shortest: Number(shortest_solution) };
    rows.push({ id, collection, level, ...people, ...(level && forecastOf(game, level)) });
    // Lets the benchmarks' time limit fire.
    await turn();
  }
  // A level that the template refuses stays in, with the score that says least.
  const typical = median(rows.filter(calibrates).flatMap(({ score }) => score ?? []));
  for (const row of rows) row.score ??= typical;

  const [known, heldOut] = [rows.filter(calibrates), rows.filter((row) => !calibrates(row))];
  const [trials, times] = [join(dirname(file), 'trials.csv'), rows.flatMap(({ ms }) => ms ?? [])];
  return {
    heldOut: { ...byCollection(heldOut), calibrated: calibratedOn(known, heldOut) },
    calibrationHalf: byCollection(known),
    all: byCollection(rows),
    ...(existsSync(trials) && { trials: inTrials(trials, rows) }),
    medianMs: median(times),
    slowestMs: Math.max(...times),
  };
}

module.exports = { againstPeople };
