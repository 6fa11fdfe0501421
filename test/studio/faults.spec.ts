import { MINUTE } from '#game/time';
import { DESIGNER_TOKEN } from '../support/api';
import { ManualClock } from '../support/clock';
import { project } from '../support/config';
import { eventually } from '../support/eventually';
import { spawnServer, type SpawnedServer } from '../support/process';
import { startTestServer } from '../support/server';
import { add, lineOfParts, race } from '../support/studio-games';

const SECRET = 'The deck is stacked.';
const faulty = (parts: string, id: string) =>
  `function fail() {\n  throw new Error('${SECRET}');\n}\n${race(parts, id)}`;

const GAMES = {
  'move.ts': faulty(
    'moves: { add: { ...race.moves.add, play: (s, m) => (m.by === 2 ? fail() : race.moves.add.play(s, m)) } }',
    'move',
  ),
  'setup.ts': faulty('setup: fail', 'setup'),
  'view.ts': faulty('view: (state, { seat }) => (state.total === (seat === null ? 1 : 2) ? fail() : state)', 'view'),
  'legal.ts': faulty('legalMoves: (state) => (state.total === 1 ? fail() : race.legalMoves())', 'legal'),
  'bot.ts': faulty('bot: fail', 'bot'),
  'bonus.ts': faulty(
    `moves: { add: { ...race.moves.add, play: (s, m, { emit }) => (emit('Added'), race.moves.add.play(s, m)) } },
    scoring: { prize: z.int().default(1) },
    bonuses: { added: { on: 'Added', points: (_, { prize }) => (prize > 1 ? fail() : prize) } }`,
    'bonus',
  ),
};

describe("a throw in a studio's game", () => {
  const studio = project(Object.keys(GAMES), GAMES);
  let server: SpawnedServer;

  /** A running match, and its players in seat order. */
  async function duel(game: string) {
    const players: any[] = [await server.player(), await server.player()];
    const { id } = await players[0].start(game);
    const { view } = await players[1].send({ id, game }, { type: 'join' });
    return {
      match: { id, game },
      seats: view.seats.map(({ playerId }) => players.find((each) => each.id === playerId)),
    };
  }

  const logged = (game: string, call: string) =>
    eventually(() => {
      const lines = server.output().stderr.trim().split('\n');
      const fault = lines.map((line) => JSON.parse(line)).find((line) => line.game === game && line.call === call);
      expect(fault).toMatchObject({ level: 'error', message: SECRET, stack: expect.stringContaining(`${game}.ts:2:`) });
      return fault;
    }, 10_000);

  const REFUSED = { status: 422, code: 'game-fault', message: expect.not.stringContaining(SECRET) };

  beforeAll(async () => {
    server = await spawnServer({ config: studio.config });
  });
  afterAll(() => server?.stop());

  it("refuses the move, logs the studio's own lines, and leaves the match playable", async () => {
    const { match, seats } = await duel('move');
    await expect(seats[0].send(match, add(2))).rejects.toMatchObject(REFUSED);
    const overHttp = await server.http('POST', `/matches/${match.id}/commands`, {
      token: seats[0].token,
      body: { commandId: 'again', ...add(2) },
    });
    expect(overHttp).toMatchObject({ status: 422, text: expect.not.stringMatching(/stacked|move\.ts/) });
    expect(await logged('move', 'decide')).toMatchObject({
      matchId: match.id,
      stack: expect.stringContaining(`move.ts:${lineOfParts(GAMES['move.ts'])}:`),
    });
    expect((await seats[0].send(match, add(1))).view.state.total).toBe(1);
  });

  it('refuses a start, and the join that would begin play', async () => {
    const [first, second]: any[] = [await server.player(), await server.player()];
    await expect(first.start('setup', { opponent: 'bot' })).rejects.toMatchObject(REFUSED);
    await logged('setup', 'start');
    const table = await first.start('setup', { opponent: 'anyone' });
    await expect(second.start('setup', { opponent: 'anyone' })).rejects.toMatchObject(REFUSED);
    expect(await first.match(table.id)).toMatchObject({ status: 'waiting', seq: 0 });
  });

  it("does not store a move after which its sender's view throws", async () => {
    const { match, seats } = await duel('view');
    const { seq } = await seats[0].match(match.id);
    await expect(seats[0].send(match, add(2))).rejects.toMatchObject(REFUSED);
    expect(await seats[0].match(match.id)).toMatchObject({ seq, view: { state: { total: 0 } } });
  });

  it('leaves a match that cannot be shown out of a list', async () => {
    const [sound, broken] = [await duel('view'), await duel('view')];
    await broken.seats[0].send(broken.match, add(1));
    await expect(server.visitor.match(broken.match.id)).rejects.toMatchObject(REFUSED);
    const { body } = await server.http('GET', '/matches?game=view', { token: DESIGNER_TOKEN });
    const ids = body.items.map(({ id }) => id);
    expect(ids).toContain(sound.match.id);
    expect(ids).not.toContain(broken.match.id);
  });

  it('refuses the list of moves, and lets the player resign', async () => {
    const { match, seats } = await duel('legal');
    await seats[0].send(match, add(1));
    await expect(seats[1].moves(match)).rejects.toMatchObject(REFUSED);
    await logged('legal', 'moves');
    expect(await seats[1].send(match, { type: 'resign' })).toMatchObject({ status: 'finished' });
  });

  it('refuses a preview in which a bonus throws', async () => {
    const { match, seats } = await duel('bonus');
    while ((await seats[0].match(match.id)).status === 'playing') {
      for (const seat of seats) for (const move of (await seat.moves(match)).slice(-1)) await seat.send(match, move);
    }
    const request = { token: DESIGNER_TOKEN, body: { changes: { prize: 2 } } };
    await eventually(async () => {
      const answer = await server.http('POST', '/rules/bonus/preview', request);
      expect(answer).toMatchObject({ status: 422, body: { code: 'game-fault' } });
    }, 15_000);
    await logged('bonus', 'added.points');
  });

  it("logs a bot's throw from its thread, and the bot moves once it is mended", async () => {
    const player: any = await server.player();
    const match = await player.start('bot', { opponent: 'bot', strength: 'hard' });
    if ((await player.moves(match)).length > 0) await player.send(match, add(1));
    await logged('bot', 'bot');
    await eventually(() => expect(server.output().stderr).toContain('Due work failed'));
    await server.kill('SIGTERM');

    studio.write('bot.ts', race('', 'bot'));
    const clock = new ManualClock(Date.now() + 2 * MINUTE);
    const mended = await startTestServer({ config: studio.config, data: server.data, clock });
    try {
      await eventually(async () => expect(await mended.client(player.token).moves(match)).not.toEqual([]), 15_000);
    } finally {
      await mended.stop();
    }
  });
});
