// A game on the bare contract that has nothing but its rules and declarations.
const { z } = require('zod');
const { accept, refuse } = require('#game/refusal');
const { declareRules, parsUnder, rule, whole } = require('#game/rules');

/** A row of lamps. A press switches one and its neighbours. */
const LEVELS = [
  { id: 'three', lamps: '11100', optimum: 1, par: 1 },
  { id: 'ends', lamps: '11011', optimum: 2, par: 4 },
];

const { schema, defaults, affects } = declareRules({
  pars: rule(z.record(z.string(), whole(1, 50)), {}, 'score', 'The most presses that earn three stars, by level.'),
  sweepMinimum: rule(whole(1, 3), 3, 'score', 'Lamps that one press must put out to earn points.'),
  sweepPoints: rule(whole(0, 100), 10, 'score', 'Points for such a press.'),
  mostPresses: rule(whole(1, 50), 20, 'play', 'Presses that an attempt may take.'),
  coinsPerSolve: rule(whole(0, 100), 1, 'estimate', 'Paid by the app, which tells the server nothing of it.'),
});

const cardOf = ({ id, lamps, optimum, par }) => ({ level: id, title: id, group: 'Rows', board: lamps, optimum, par });
const starsFor = (moves, par) => (moves <= par ? 3 : 1);
const pointsFor = (putOut, rules) => (putOut >= rules.sweepMinimum ? rules.sweepPoints : 0);
const lit = (lamps) => lamps.replaceAll('0', '').length;
const outcomeOf = ({ start, view }) => (view.stars ? 'solved' : view.moves >= start.rules.mostPresses ? 'lost' : null);

const lightsOut = {
  id: 'lightsout',
  title: 'Lights Out',
  version: 1,
  seats: { min: 1, max: 1 },
  defaultRules: defaults,
  affects,
  schemas: {
    rules: schema,
    start: z.object({ level: z.enum(LEVELS.map(({ id }) => id)) }),
    command: z.object({ type: z.literal('press'), lamp: whole(0, 4) }),
    view: z.object({ lamps: z.string(), moves: z.int(), points: z.int(), stars: z.int() }),
  },
  eventVersions: { Started: 1, Pressed: 1, Solved: 1 },

  start(_, options, { actor, rules, rulesVersion, library }) {
    const level = library.find(({ id }) => id === options.level);
    const par = parsUnder(lightsOut, rules)(cardOf(level));
    const whose = { playerId: actor.id, population: actor.kind, rulesVersion, rules };
    return accept({ events: [{ type: 'Started', ...whose, level: level.id, lamps: level.lamps, par }] });
  },
  decide({ match: { start, view } }, { lamp }, { actor }) {
    if (actor.id !== start.playerId) return refuse('not-a-player', "This is another player's match.", 'forbidden');
    const lamps = [...view.lamps].map((on, at) => (Math.abs(at - lamp) <= 1 ? 1 - on : on)).join('');
    const putOut = Math.max(0, lit(view.lamps) - lit(lamps));
    const pressed = { type: 'Pressed', lamps, putOut, points: pointsFor(putOut, start.rules) };
    const solved = { type: 'Solved', stars: starsFor(view.moves + 1, start.par) };
    return accept(lit(lamps) > 0 ? [pressed] : [pressed, solved]);
  },
  begin: (start) => ({ start, view: { lamps: start.lamps, moves: 0, points: 0, stars: 0 } }),
  evolve({ start, view }, event) {
    if (event.type === 'Solved') return { start, view: { ...view, stars: event.stars } };
    return { start, view: { ...view, lamps: event.lamps, moves: view.moves + 1, points: view.points + event.points } };
  },
  status: (match) => (outcomeOf(match) ? 'finished' : 'playing'),
  summary(match) {
    const { playerId, population, rulesVersion, level } = match.start;
    const ending = { outcome: outcomeOf(match), winnerId: null, scores: [match.view.stars] };
    return { players: [playerId], population, rulesVersion, level, mode: 'regular', ...ending };
  },
  view: ({ view }) => view,
  show: (event) => event,

  career: {
    initial: { stars: 0, solves: 0 },
    schemas: { command: z.never(), view: z.object({ stars: z.int(), solves: z.int() }) },
    decide: () => accept([]),
    evolve: (career, { type, stars }) =>
      type === 'Solved' ? { stars: career.stars + stars, solves: career.solves + 1 } : career,
    view: ({ career }) => career,
  },
  levels: {
    shipped: () => LEVELS,
    idOf: (id) => id,
    recognises: () => false,
    index: (levels) => levels,
    order: (levels) => levels.map(({ id }) => id),
    differences: (before, after) => (before.lamps === after.lamps ? [] : ['new lamps']),
    show: (level) => level,
    outline: ({ id }) => ({ id }),
  },

  attempts: {
    levels: (levels) => levels.map(cardOf),
    board: ({ start }) => start.lamps,
    of: ({ view }) => ({ solved: view.stars > 0, clean: true, hints: 0, moves: view.moves }),
  },
  par: {
    rule: 'pars',
    stars: starsFor,
    awarded: ({ start, view }) => ({ par: start.par, stars: view.stars, group: 1 }),
  },
  counters: {
    points: { label: 'Points', ofSeat: ({ view }) => view.points },
    sweep: { label: 'Best sweep', initial: 0, onEvent: (best, event) => Math.max(best, event.putOut ?? 0) },
  },
  scoring: {
    total: 'points',
    bonuses: {
      sweep: {
        title: 'Sweep',
        fact: (event) => event.putOut || null,
        points: pointsFor,
        paid: 'points',
        met: (rules) => ({ counter: 'sweep', min: rules.sweepMinimum }),
        threshold: 'sweepMinimum',
      },
    },
  },
  thresholds: { sweepMinimum: { label: 'Sweep minimum', axis: 'Lamps put out by one press' } },
  achievements: {
    // Collapse Logic has an achievement of this id too.
    list: { 'first-solve': { title: 'Dark', description: 'Put out every lamp.', goal: 1 } },
    onEvent: (event, { credit }) => event.type === 'Solved' && credit('first-solve'),
  },
  leaderboard: {
    by: 'score',
    label: 'Stars',
    method: 'The most stars.',
    wayIn: 'Solve a level to be ranked.',
    of: ({ stars, solves }) => ({ score: stars, levels: solves }),
  },
};

module.exports = lightsOut;
