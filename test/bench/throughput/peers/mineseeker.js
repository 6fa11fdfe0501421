// Mine-Seeker's own rules, as a peer's server calls them: with no schemas, ids, receipts or log around them.
const { mineseeker: game } = require('../../../../dist/libs/engines/mineseeker/game');
const { randomFrom } = require('../../../../dist/libs/game/src/random');

const random = randomFrom(Math.random);

function contextOf(playerId) {
  return { actor: { id: playerId, kind: 'human' }, now: Date.now(), random, rules: game.defaultRules, rulesVersion: 1 };
}

/** Its mines are laid when a second player joins. All of a match but its `view` is secret. */
function startMatch(playerId) {
  const context = contextOf(playerId);
  return game.begin(game.start({}, {}, context).value.events[0], context.now);
}

/** The match after a command, and the events that players may see of it. Null if the rules refuse. */
function play(match, playerId, command) {
  const context = contextOf(playerId);
  const decided = game.decide({ match }, command, context);
  if (!decided.ok) return null;
  return {
    match: decided.value.reduce((before, event) => game.evolve(before, event, context.now), match),
    events: decided.value.map(game.show).filter(Boolean),
  };
}

module.exports = { startMatch, play };
