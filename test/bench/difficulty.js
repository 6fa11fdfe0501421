// npm run bench -- difficulty [--levels levels.csv] [--keep DIR] [--only people,simulated]
// How well predicted difficulty ranks levels. `--keep` saves the solver's work, which is most of a run, for the next.
const { againstPeople } = require('./difficulty/people');
const { againstSimulatedPlay } = require('./difficulty/simulated');

async function run({ levels, keep, only = levels ? ['people', 'simulated'] : ['simulated'] } = {}) {
  if (only.includes('people') && !levels) throw new Error("Give --levels with the path of people's levels.csv.");
  return {
    ...(only.includes('people') && { people: await againstPeople(levels, keep) }),
    ...(only.includes('simulated') && { simulated: await againstSimulatedPlay() }),
  };
}

module.exports = { run };
