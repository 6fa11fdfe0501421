// npm run bench [-- NAME… | all] [--json] [--rounds 3] [--seconds 8] [--only kibitz,colyseus] [--against DIR] [--keep DIR] [--levels FILE]
const { readdirSync } = require('node:fs');
const { availableParallelism, cpus } = require('node:os');
const { parseArgs } = require('node:util');

const LIMIT_MINUTES_EACH = 20;
const NAMES = readdirSync(__dirname)
  .filter((file) => file.endsWith('.js') && file !== 'main.js')
  .map((file) => file.slice(0, -3));

function rows(figures, prefix = '') {
  return Object.entries(figures).flatMap(([name, value]) =>
    typeof value === 'object' && value !== null
      ? rows(value, `${prefix}${name}.`)
      : [
          `  ${`${prefix}${name}`.padEnd(52)} ${typeof value === 'number' ? Number(value.toFixed(value < 100 ? 2 : 0)) : value}`,
        ],
  );
}

async function main() {
  const text = { type: 'string' };
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      json: { type: 'boolean' },
      rounds: text,
      seconds: text,
      only: text,
      against: text,
      keep: text,
      levels: text,
    },
  });
  const chosen = positionals.includes('all')
    ? NAMES.filter((name) => name !== 'compare' || values.against)
    : positionals.length > 0
      ? positionals
      : ['throughput'];
  const unknown = chosen.find((name) => !NAMES.includes(name));
  if (unknown) throw new Error(`There is no benchmark called ${unknown}. Choose from all, ${NAMES.join(', ')}.`);
  const options = {
    rounds: values.rounds && Number(values.rounds),
    seconds: values.seconds && Number(values.seconds),
    against: values.against,
    keep: values.keep,
    levels: values.levels,
    only: values.only?.split(','),
  };

  console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}`);
  const results = {};
  for (const name of chosen) {
    const limit = setTimeout(
      () => fail(new Error(`${name} ran past ${LIMIT_MINUTES_EACH} minutes.`)),
      LIMIT_MINUTES_EACH * 60_000,
    );
    results[name] = await require(`./${name}`).run(options);
    clearTimeout(limit);
    console.log([`\n${name}`, ...rows(results[name])].join('\n'));
  }
  const { throughput, ...others } = results;
  if (values.json)
    console.log(JSON.stringify({ ...(throughput && { movesPerSecond: throughput.movesPerSecond }), ...others }));
}

function fail(error) {
  console.error(error);
  process.exit(1);
}

main().then(() => process.exit(), fail);
