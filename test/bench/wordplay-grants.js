// The preview's estimate of bonuses granted per active player-day, over what the same simulated players are granted
// when they play under those rules. 1 is right.
const { timelinesOf } = require('../../dist/apps/server/src/games/wordplay/timeline');
const { simulateCareers } = require('../support/simulated-careers');

const PLAYERS = 1500;
const SEED = 2;
const CHANGES = [
  { speedLevels: 2 },
  { speedLevels: 3 },
  { speedLevels: 5 },
  { speedLevels: 20 },
  { speedWindowMinutes: 10 },
  { streakDays: 2 },
];

function perDay({ careers }, rules) {
  const timelines = timelinesOf(careers.map(({ moments }) => moments));
  const sum = (of) => timelines.reduce((total, timeline, index) => total + of(timeline, careers[index]), 0);
  return (
    sum((timeline, { granted }) => (rules ? timeline.judge(rules) : granted)) / sum(({ activeDays }) => activeDays)
  );
}

async function run() {
  const history = await simulateCareers(PLAYERS, {}, SEED);
  const figures = {};
  for (const changes of CHANGES) {
    const played = await simulateCareers(PLAYERS, changes, SEED);
    figures[Object.entries(changes).flat().join(' ')] = {
      played: perDay(played),
      estimatedOverPlayed: perDay(history, played.rules) / perDay(played),
      backToDefaults: perDay(played, history.rules) / perDay(history),
    };
  }
  return figures;
}

module.exports = { run };
