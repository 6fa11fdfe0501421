import { clientFrames } from '#protocol/frames';
import * as api from '#protocol/routes';
import { Projections } from '../../apps/server/src/projections/projections';
import { AuditTrail } from '../../apps/server/src/staff/audit-trail';
import { DESIGNER_TOKEN } from '../support/api';
import { drawnLevel, PAIRS, solvePairs } from '../support/collapse-play';
import { beat, startDuel } from '../support/duel';
import { startTestServer, type TestServer } from '../support/server';
import { openSocket } from '../support/socket';

const CALLERS = ['visitor', 'player', 'another player', 'designer token'] as const;
const ROLES = ['viewer', 'support', 'designer', 'admin', 'results'] as const;

/** What each of the callers is answered, and the roles that are not refused. */
interface Expected {
  statuses: [visitor: number, player: number, other: number, designerToken: number];
  roles: readonly string[];
}
const forStaff = (...roles: string[]): Expected => ({ statuses: [401, 403, 403, 200], roles });

const ANYONE: Expected = { statuses: [200, 200, 200, 200], roles: ROLES };
const SIGNED_IN: Expected = { statuses: [401, 200, 200, 200], roles: ['viewer', 'support', 'designer', 'admin'] };
const PLAYING: Expected = { ...SIGNED_IN, roles: ['designer', 'admin'] };
const ACCOUNT: Expected = { statuses: [401, 200, 200, 403], roles: [] };
const OWNER: Expected = { statuses: [401, 200, 403, 403], roles: [] };
const ITS_PLAYER_OR_DESIGNER: Expected = { statuses: [403, 200, 403, 200], roles: ['designer', 'admin'] };
/** Open to anyone in a demo. */
const ANALYST = forStaff('viewer', 'support', 'designer', 'admin');
const SUPPORT = forStaff('support', 'admin');
const DESIGNER = forStaff('designer', 'admin');
const ADMIN = forStaff('admin');
/** Whoever is admitted is told that this server's games take no results. */
const NOT_REPORTED: Expected = { ...DESIGNER, statuses: [401, 403, 403, 400] };
const SENDS_RESULTS: Expected = { ...NOT_REPORTED, roles: ['designer', 'admin', 'results'] };
const alike = (status: number): Expected => ({ statuses: [status, status, status, status], roles: ROLES });

/** Of the routes for staff, those that are no GET and change nothing. */
const DRY_RUN = /\/(check|preview|examine|read)$/;

let server: TestServer;
let serial = 0;

/** Each request gets a world of its own, in which `player` owns everything. */
async function newWorld() {
  const player = await server.player();
  const other = await server.player();
  return {
    player,
    tokens: [null, player.token, other.token, DESIGNER_TOKEN],
    solo: async () => (await player.start('collapse', { level: 'w1_01' })).id,
    daily: async () => (await player.start('wordplay', { mode: 'daily' })).id,
    duel: async () => (await startDuel(server, { players: [player] })).id,
    async finishedDaily() {
      const match = await player.start('wordplay', { mode: 'daily' });
      const { words } = await level('wordplay', String(match.view.level));
      for (const word of words) await player.send(match, { type: 'word', word }).catch(() => 'It completed by itself.');
      return match.id;
    },
    async registered() {
      await player.call(api.signUp, { body: credentials() });
      return { id: player.id };
    },
    async rated() {
      const matchId = await beat(server, player, other);
      return { id: player.id, matchId };
    },
    async finishedDuel() {
      const duel = await startDuel(server, { players: [player] });
      await player.send(duel, { type: 'resign' });
      return duel.id;
    },
  };
}
type World = Awaited<ReturnType<typeof newWorld>>;

const level = (game: string, id: string): Promise<any> => server.designer.call(api.getLevel, { params: { game, id } });
const command = (type: string) => ({ commandId: `c${++serial}`, type });
const credentials = () => ({ name: `name ${++serial}`, password: 'long enough' });
const thePlayer =
  (body?: object) =>
  ({ player }: World) => ({ id: player.id, body });
const hire = (role: (typeof ROLES)[number]) => server.designer.call(api.addMember, { body: { name: role, role } });
const aMember = (body?: object) => async () => ({ id: (await hire('viewer')).member.id, body });
const simulation = { game: 'mineseeker', players: 2, changes: {} };
const arms = [{ name: 'A' }, { name: 'B' }];
const experiment = { name: 'A/A', baseVersion: 1, metric: 'counter:points', plannedPlayers: 100, arms };
async function scheduled() {
  const body = { baseVersion: 1, changes: { giftCoins: 1 }, startsAt: '2100-01-01T00:00:00Z', commandId: 'once' };
  return (await server.designer.call(api.publishRules, { params: { game: 'wordplay' }, body })).schedule!.id;
}
let lastSimulation: { on: TestServer; id: string };
async function startedSimulation() {
  if (lastSimulation?.on !== server) {
    lastSimulation = { on: server, id: (await server.designer.call(api.startSimulation, { body: simulation })).id };
  }
  return lastSimulation.id;
}

/** `fill` gives the parameters, `?query` and body that make the request a valid one. */
type Row = [route: string, expected: Expected, fill?: (world: World) => object | Promise<object>];

const ROUTES: Row[] = [
  ['GET /healthz', ANYONE],
  ['GET /readyz', ANYONE],
  ['GET /metrics', ANYONE],
  ['GET /server', ANYONE],
  ['POST /players', ANYONE],
  ['GET /players', SUPPORT],
  ['GET /players/:id', ANYONE, ({ player }) => ({ id: player.id })],
  ['GET /players/:id/timeline/:game', SUPPORT, ({ player }) => ({ id: player.id })],
  ['POST /players/:id/saves/wordplay', SUPPORT, ({ player }) => ({ id: player.id, body: { v: 4, hl: 3 } })],
  ['POST /saves/wordplay/check', SUPPORT, () => ({ body: { v: 4, hl: 3 } })],
  ['GET /me', SIGNED_IN],
  ['PATCH /me', ACCOUNT, () => ({ body: { timeZone: 'Asia/Tokyo' } })],
  ['DELETE /me', ACCOUNT],
  ['GET /me/data', SIGNED_IN],
  ['POST /me/account', ACCOUNT, () => ({ body: credentials() })],
  [
    'POST /sessions',
    ANYONE,
    async ({ player }) => {
      const body = credentials();
      await player.call(api.signUp, { body });
      return { body };
    },
  ],
  ['POST /sessions/external', alike(404), () => ({ body: { token: 'a.b.c' } })],
  ['POST /sessions/reset', alike(400), () => ({ body: { token: 'made-up', password: 'short' } })],
  ['DELETE /sessions', ACCOUNT],
  ['DELETE /sessions/current', ACCOUNT],
  ['GET /me/turns', SIGNED_IN],
  ['GET /me/games/:game', SIGNED_IN],
  ['POST /me/games/:game/commands', PLAYING, () => ({ game: 'wordplay', body: command('visit') })],

  ['GET /staff', ADMIN],
  ['POST /staff', ADMIN, () => ({ body: { name: 'New', role: 'viewer' } })],
  ['PATCH /staff/:id', ADMIN, aMember({ role: 'support' })],
  ['POST /staff/:id/token', ADMIN, aMember()],
  ['DELETE /staff/:id', ADMIN, aMember()],
  ['GET /audit', ADMIN],
  ['GET /audit/filters', ADMIN],
  ['GET /webhooks/deliveries', ADMIN],
  ['GET /players/:id/support', SUPPORT, thePlayer()],
  ['GET /players/:id/data', SUPPORT, thePlayer()],
  ['DELETE /players/:id', SUPPORT, thePlayer()],
  ['POST /players/:id/ban', SUPPORT, thePlayer({ reason: 'Cheating' })],
  ['DELETE /players/:id/ban', SUPPORT, thePlayer()],
  ['POST /players/:id/hidden', SUPPORT, thePlayer()],
  ['DELETE /players/:id/hidden', SUPPORT, thePlayer()],
  ['POST /players/:id/name', SUPPORT, thePlayer({ name: 'Renamed' })],
  [
    'POST /players/:id/coins/:game',
    SUPPORT,
    ({ player }) => ({ id: player.id, game: 'wordplay', body: { amount: 5, reason: 'Sorry' } }),
  ],
  ['POST /players/:id/password-reset', SUPPORT, ({ registered }) => registered()],
  [
    'POST /players/:id/voided-matches',
    SUPPORT,
    ({ rated }) => rated().then(({ id, matchId }) => ({ id, body: { matchId } })),
  ],
  ['DELETE /players/:id/voided-matches/:matchId', SUPPORT, ({ rated }) => rated()],

  ['GET /matches', ANYONE],
  ['POST /matches', PLAYING, () => ({ body: { game: 'mineseeker' } })],
  [
    'POST /matches/offline',
    PLAYING,
    () => ({ body: { game: 'collapse', commandId: `c${++serial}`, level: 'w1_01', moves: [] } }),
  ],
  ['GET /matches/:id', ANYONE, async ({ solo }) => ({ id: await solo() })],
  ['GET /matches/:id', ITS_PLAYER_OR_DESIGNER, async ({ daily }) => ({ id: await daily() })],
  ['POST /matches/:id/commands', OWNER, async ({ duel }) => ({ id: await duel(), body: command('resign') })],
  ['POST /matches/:id/commands', OWNER, async ({ solo }) => ({ id: await solo(), body: command('quit') })],
  ['GET /matches/:id/moves', ANYONE, async ({ duel }) => ({ id: await duel() })],
  ['GET /matches/:id/moves', ITS_PLAYER_OR_DESIGNER, async ({ daily }) => ({ id: await daily() })],
  ['GET /matches/:id/replay', ANYONE, async ({ duel }) => ({ id: await duel() })],
  ['GET /matches/:id/replay', ITS_PLAYER_OR_DESIGNER, async ({ daily }) => ({ id: await daily() })],
  ['GET /matches/:id/analysis', ANYONE, async ({ finishedDuel }) => ({ id: await finishedDuel() })],
  ['GET /matches/:id/analysis', alike(409), async ({ duel }) => ({ id: await duel() })],
  ['GET /matches/:id/analysis', ITS_PLAYER_OR_DESIGNER, async ({ finishedDaily }) => ({ id: await finishedDaily() })],
  ['GET /matches/:id/presence', ANYONE, async ({ duel }) => ({ id: await duel() })],
  ['GET /matches/:id/presence', ITS_PLAYER_OR_DESIGNER, async ({ daily }) => ({ id: await daily() })],
  ['GET /matches/:id/rating', ANYONE, async ({ duel }) => ({ id: await duel() })],
  ['GET /leaderboards/:game', ANYONE],

  ['GET /levels/:game', ANYONE],
  ['GET /levels/:game/:id', ANYONE],
  ['POST /levels/:game', DESIGNER, async () => ({ body: await level('collapse', 'w1_01') })],
  ['POST /levels/:game/check', DESIGNER, async () => ({ body: await level('collapse', 'w1_01') })],
  [
    'POST /levels/wordplay/:id/bonus-words',
    DESIGNER,
    async () => ({ id: 1, body: { word: [...(await level('wordplay', '1')).letters].sort().reverse().join('') } }),
  ],
  ['POST /levels/:game/shipped', DESIGNER, () => ({ game: 'wordplay' })],
  ['DELETE /levels/:game/:id', DESIGNER, () => ({ id: 'w2_11' })],
  ['GET /editor/:game/levels/:id', DESIGNER],
  ['GET /editor/:game/levels/:id/fixes', DESIGNER],
  ['GET /editor/wordplay/words', DESIGNER, () => ({ query: '?letters=cat' })],
  ['POST /editor/:game/examine', DESIGNER, () => ({ body: { draft: {} } })],
  ['POST /editor/:game/playtest', DESIGNER, async () => ({ body: { draft: await level('collapse', 'w1_01') } })],
  [
    'POST /editor/:game/publish',
    DESIGNER,
    async () => ({ body: { draft: await level('collapse', 'w1_01'), baseVersion: 0 } }),
  ],
  ['POST /editor/:game/order', DESIGNER, () => ({ body: { before: ['w1_01'], after: ['w1_01'] } })],
  ['GET /level-changes/:game', ANALYST],
  ['POST /level-changes/:game/:number/rollback', DESIGNER, () => ({ number: 1 })],
  ['GET /rules/:game', ANYONE],
  ['POST /rules/:game', DESIGNER, () => ({ body: { baseVersion: 1, changes: { twoStarSlack: 3 } } })],
  ['GET /rules/:game/history', ANALYST],
  ['POST /rules/:game/preview', ANALYST, () => ({ body: { changes: {} } })],
  ['GET /schedules/:game', ANALYST],
  ['DELETE /schedules/:game/:id', DESIGNER, async () => ({ game: 'wordplay', id: await scheduled() })],
  ['GET /experiments/:game', ANALYST],
  ['GET /experiments/:game/plan', ANALYST, () => ({ query: '?metric=retention-1' })],
  ['POST /experiments/:game', DESIGNER, () => ({ game: 'mineseeker', body: experiment })],
  ['GET /experiments/:game/:id', ANALYST, () => ({ game: 'mineseeker', id: 1 })],
  ['POST /experiments/:game/:id/stop', DESIGNER, () => ({ game: 'mineseeker', id: 1 })],
  ['POST /rules/:game/pars/read', DESIGNER, () => ({ body: 'level,par\nw1_01,4\n' })],
  ['POST /results/:game', SENDS_RESULTS, () => ({ body: { results: [] } })],
  ['POST /results/:game/preview', NOT_REPORTED, () => ({ body: 'player,level,won\n' })],
  ['POST /results/:game/ingests', SENDS_RESULTS, () => ({ body: 'player,level,won\n' })],
  ['GET /results/:game/ingests', NOT_REPORTED],
  ['DELETE /results/:game/ingests/:id', NOT_REPORTED],
  ['POST /outside-ids/erase', SUPPORT, () => ({ body: { ids: ['nobody'] } })],
  ['GET /simulations/:id', DESIGNER, async () => ({ id: await startedSimulation() })],
  ['POST /simulations', DESIGNER, () => ({ body: simulation })],

  ['GET /analytics/achievements', ANALYST],
  ['GET /analytics/:game/activity', ANALYST],
  ['GET /analytics/:game/attention', ANALYST],
  ['GET /analytics/:game/audience', ANALYST],
  ['GET /analytics/:game/bonuses', ANALYST],
  ['GET /analytics/:game/difficulty', ANALYST],
  ['GET /analytics/:game/leaving', ANALYST],
  ['GET /analytics/:game/levels/:id', ANALYST],
  ['GET /analytics/:game/predictions', ANALYST, () => ({ game: 'wordplay', query: '?population=simulated' })],
  ['GET /analytics/:game/retention', ANALYST],
  [
    'GET /analytics/:game/threshold',
    ANALYST,
    () => ({ game: 'mineseeker', query: '?rule=endgameThreshold&target=0.5' }),
  ],
  ['GET /analytics/:game/par', ANALYST, () => ({ query: '?level=w1_01' })],
  ['GET /analytics/:game/pars', ANALYST],
  ['GET /analytics/collapse/levels/:id/moves', ANALYST],
  ['GET /analytics/wordplay/missing-words', DESIGNER],
  ['GET /analytics/wordplay/levels/:id/words', DESIGNER, () => ({ id: 1 })],
];

const FRAMES: Row[] = [
  ['auth', ANYONE, ({ player }) => ({ token: player.token })],
  ['auth', alike(401), () => ({ token: 'made-up' })],
  ['ping', ANYONE],
  ['watch', ANYONE, async ({ duel }) => ({ matchId: await duel() })],
  ['watch', ITS_PLAYER_OR_DESIGNER, async ({ daily }) => ({ matchId: await daily() })],
  ['watch', ITS_PLAYER_OR_DESIGNER, async ({ finishedDaily }) => ({ matchId: await finishedDaily(), after: 0 })],
  ['unwatch', ANYONE, async ({ duel }) => ({ matchId: await duel() })],
  ['start', PLAYING, () => ({ options: { game: 'mineseeker' } })],
  ['command', OWNER, async ({ duel }) => ({ matchId: await duel(), command: command('resign') })],
  ['command', OWNER, async ({ solo }) => ({ matchId: await solo(), command: command('quit') })],
  ['careerCommand', PLAYING, () => ({ game: 'wordplay', command: command('visit') })],
];

type Send = (filled: any, token: string | null) => Promise<number>;

async function statusesOf(fill: Row[2], send: Send) {
  const statuses = [];
  let filled = {};
  for (const caller of CALLERS.keys()) {
    const world = await newWorld();
    filled = (await fill?.(world)) ?? {};
    const status = await send(filled, world.tokens[caller]!);
    statuses.push(status < 300 ? 200 : status);
  }
  return { statuses, filled };
}

function request(route: string): Send {
  const [method, template] = route.split(' ') as [string, string];
  return async ({ body, query = '', ...params }, token) => {
    const path = template.replace(/:(\w+)/g, (_, name) => ({ game: 'collapse', id: 'w1_01', ...params })[name]);
    const outsidePrefix = /^\/(healthz|readyz|metrics)$/.test(path);
    return (await server.http(method, outsidePrefix ? `/../..${path}` : path + query, { token, body })).status;
  };
}

function frame(event: string): Send {
  return async (data, token) => {
    const socket = await openSocket(server.url, token);
    const { error } = await socket.ask(event, data);
    socket.close();
    return error?.status ?? 200;
  };
}

describe(`on a real server, for ${[...CALLERS, ...ROLES].join(', ')}`, () => {
  const team = new Map<string, Awaited<ReturnType<typeof hire>>>();
  beforeAll(async () => {
    server = await startTestServer();
    for (const role of ROLES) team.set(role, await hire(role));
  });
  afterAll(() => server.stop());

  const newestRecord = async (actor: string) => (await server.app.get(AuditTrail).page({ actor }, 1)).items[0];

  /** Each role repeats the last caller's request, so an admitted one may be told that it is done already. */
  async function expectAccess(
    [, { statuses, roles }, fill]: Row,
    send: Send,
    tried: readonly string[],
    isRecorded: (role: string) => boolean,
  ) {
    const answered = await statusesOf(fill, send);
    expect(answered.statuses).toEqual(statuses);
    for (const role of tried) {
      const { member, token } = team.get(role)!;
      const before = await newestRecord(member.id);
      const status = await send(answered.filled, token);
      const after = await newestRecord(member.id);
      const record = after?.id === before?.id ? 'none' : after!.outcome === 'refused' ? 'refusal' : 'action';
      const expected = roles.includes(role)
        ? { refused: false, record: isRecorded(role) ? 'action' : 'none' }
        : // Where anyone is admitted, a key counts as a visitor.
          { refused: true, record: role === 'results' && statuses[0] === 403 ? 'none' : 'refusal' };
      expect({ role, refused: status === 403, record }).toEqual({ role, ...expected });
      if (status === 401 || status >= 500) expect(status).toBe(statuses[3]);
    }
  }

  it('has a row for every route and frame', async () => {
    const { paths } = (await server.http('GET', '/openapi.json')).body;
    const served = Object.entries<object>(paths).flatMap(([path, methods]) =>
      Object.keys(methods).map(
        (method) => `${method.toUpperCase()} ${path.replace('/api/v1', '').replace(/{(\w+)}/g, ':$1')}`,
      ),
    );
    expect(new Set(ROUTES.map(([route]) => route))).toEqual(new Set(served));
    expect(new Set(FRAMES.map(([event]) => event))).toEqual(new Set(Object.keys(clientFrames)));
  });

  it.each(ROUTES.map((row) => [row[0], row[1], row] as const))('%s answers %j', async (route, { statuses }, row) => {
    const isForStaff = statuses[1] === 403 && statuses[0] === 401;
    const changes = isForStaff && !route.startsWith('GET') && !DRY_RUN.test(route);
    const isRecorded = (role: string) => role !== 'results' && (changes || route.startsWith('GET /players/:id'));
    await expectAccess(row, request(route), ROLES, isRecorded);
  });

  // A key cannot sign a socket in.
  it.each(FRAMES.map((row) => [row[0], row[1], row] as const))('the frame %s answers %j', (event, _, row) =>
    expectAccess(row, frame(event), ROLES.slice(0, -1), () => false),
  );
});

describe('in a demo', () => {
  beforeAll(async () => (server = await startTestServer({ demo: true })));
  afterAll(() => server.stop());

  it('tells a visitor no optimum', async () => {
    await server.designer.call(api.publishLevels, {
      params: { game: 'collapse' },
      body: drawnLevel('w1_01', 9, PAIRS),
    });
    await solvePairs(await server.player(), 'w1_01', 8);
    await server.app.get(Projections).caughtUp();
    const ask = async (path: string, body?: object) => (await server.http(body ? 'POST' : 'GET', path, { body })).body;

    expect(await ask('/analytics/collapse/par?level=w1_01')).toMatchObject({ optimum: null, curve: [{ par: 8 }] });
    expect((await ask('/analytics/collapse/pars')).items.map(({ optimum }) => optimum)).toEqual(Array(22).fill(null));
    const { summary, figures, charts } = await ask('/analytics/collapse/levels/w1_01');
    expect([summary.movesOverOptimum, charts[0].bars[0].label]).toEqual([null, '8']);
    expect(figures.map(({ key }) => key)).not.toContain('movesOverOptimum');
    const { detail } = await ask('/rules/collapse/preview', { changes: { par: { w1_01: 2 } } });
    expect(detail).toBe('par.w1_01: 2 is below the optimum, so nobody could make it.');
  });

  it("tells a visitor a level's rank, and no score", async () => {
    const { items, calibration } = (await server.http('GET', '/analytics/wordplay/predictions?population=simulated'))
      .body;
    expect(items[0]).toMatchObject({ rank: expect.any(Number), score: null });
    expect(calibration).toBeNull();
  });

  it('opens analytics and previews to anyone, and nothing else that is for staff', async () => {
    for (const row of ROUTES.filter(([, expected]) => [ANALYST, DESIGNER, SUPPORT, ADMIN].includes(expected))) {
      const [route, expected, fill] = row;
      const { statuses } = await statusesOf(fill, request(route));
      expect([route, statuses]).toEqual([route, (expected === ANALYST ? ANYONE : expected).statuses]);
    }
  });
});
