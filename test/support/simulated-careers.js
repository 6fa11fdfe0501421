// Simulated WordPlay careers, played in memory, as the timelines that previews judge. Needs the built server.
require('reflect-metadata');
const built = (path) => require(`../../dist/${path}`);
const { seededRandom } = built('libs/game/src/random');
const { InMemoryGame } = built('libs/game/src/in-memory');
const { wordplay } = built('libs/engines/wordplay/game');
const { careersProjection } = built('apps/server/src/games/wordplay/careers.projection');
const { momentOf } = built('apps/server/src/games/wordplay/moment');
const { unpack } = built('apps/server/src/analytics/packed');
const { shippedLevels } = built('apps/server/src/catalog/shipped');
const { emptyFold, Fold } = built('apps/server/src/projections/projector/fold');
const { playParties } = built('apps/server/src/simulation/parties');

const TWO_WEEKS = { from: Date.UTC(2026, 0, 1), to: Date.UTC(2026, 0, 15) };

function careerOf({ log }) {
  const moments = [];
  const rows = {
    put: ({ name }, row) => name === 'wordplay_moments' && moments.push(momentOf(unpack(row.moment))),
  };
  const fail = ({ error }) => {
    throw error;
  };
  const fold = new Fold(wordplay, [careersProjection], log[0].stream, emptyFold(wordplay), rows, fail);
  for (const append of log) fold.add(append);
  return {
    moments,
    granted: log.flatMap(({ events }) => events).filter(({ event }) => event.type === 'BonusOffered').length,
  };
}

/** The same seed gives the same players, whatever the changes to the default rules. */
async function simulateCareers(players, changes, seed) {
  const rules = { ...wordplay.defaultRules, ...changes };
  const published = { rules, rulesVersion: 1, library: wordplay.levels.index(shippedLevels(wordplay)) };
  const careers = [];
  let table;
  await playParties(
    wordplay,
    { id: 'run', game: wordplay.id, players, level: null, seed, ...TWO_WEEKS },
    {
      published: () => published,
      atOnce: 1,
      seating: () => (actor, clock, draws) =>
        (table = new InMemoryGame(wordplay, published, seededRandom(draws))).seat(actor, clock),
      onPartyDone: () => table.log.length > 0 && careers.push(careerOf(table)),
    },
  );
  return { rules, careers };
}

module.exports = { simulateCareers };
