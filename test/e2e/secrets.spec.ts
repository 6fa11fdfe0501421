import { wordplay } from '#engines/wordplay/game';
import { randomFrom, seededRandom } from '#game/random';
import { publishLevels } from '#protocol/routes';
import { Play } from '../../apps/server/src/play/play';
import type { TestPlayer } from '../support/api';
import { ManualClock } from '../support/clock';
import { startTestServer, type TestServer } from '../support/server';
import { openSocket } from '../support/socket';

let server: TestServer;
beforeAll(async () => {
  server = await startTestServer({ clock: new ManualClock() });
});
afterAll(() => server.stop());

const senderOf = ({ id }: TestPlayer, random) => ({
  actor: { id, kind: 'human', timeZone: 'UTC', skipsLocks: false } as const,
  commandId: 'chosen-draws',
  random,
});

/** All that the players and a visitor get on joining, resuming and replaying, with the ids taken out. */
async function allThatIsSent(matchId: string, players: TestPlayer[], answers: object[]) {
  const sent: unknown[] = [answers];
  for (const { token } of [...players, server.visitor]) {
    for (const path of ['', '/replay', '/analysis']) {
      sent.push((await server.http('GET', `/matches/${matchId}${path}`, { token })).text);
    }
    const socket = await openSocket(server.url, token);
    const joined = await socket.ask('watch', { matchId });
    const resumed = await socket.ask('watch', { matchId, after: 0 });
    sent.push(joined, resumed, await socket.stepsUpTo(joined.result.seq));
    socket.close();
  }
  const ids = [matchId, ...players.map(({ id }) => id)];
  return ids.reduce((text, id, place) => text.replaceAll(id, `id ${place}`), JSON.stringify(sent));
}

it('sends the same of two duels that differ only in a hidden mine', async () => {
  async function duelWithMineAt(hidden: number) {
    const [red, blue] = [await server.player('Red'), await server.player('Blue')];
    const match = await red.start('mineseeker');
    // The first fifty cells and one more are mines, and then red is drawn to begin.
    const draws = [...Array(50).keys(), hidden].map((cell) => cell / 256);
    const random = randomFrom(() => draws.shift() ?? 0);
    await server.app.get(Play).send(match.id, { type: 'join' }, senderOf(blue, random));
    const answers = [
      await red.send(match, { type: 'reveal', row: 0, col: 0 }),
      await red.send(match, { type: 'reveal', row: 3, col: 2 }),
      await blue.send(match, { type: 'reveal', row: 4, col: 0 }),
    ];
    const sent = await allThatIsSent(match.id, [red, blue], answers);
    return { sent, lastRow: (await red.send(match, { type: 'resign' })).view.board[15] };
  }

  const [one, other] = [await duelWithMineAt(240), await duelWithMineAt(255)];
  expect([one.lastRow, other.lastRow]).toEqual(['*...............', '...............*']);
  expect(one.sent).toBe(other.sent);
});

it('sends the same of two boards that differ only in a hidden word', async () => {
  async function boardHiding(word: string) {
    const placements = [
      { word: 'STONE', row: 0, col: 0, direction: 'across', standalone: false },
      { word, row: 0, col: 0, direction: 'down', standalone: false },
    ];
    const level = { id: '1', letters: 'STONE', words: ['STONE', word], group: 'Group', pack: 'Pack', placements };
    await server.designer.call(publishLevels, { params: { game: 'wordplay' }, body: JSON.stringify(level) });
    const player = await server.player('Solo');
    await server.app.get(Play).start(wordplay, {}, senderOf(player, seededRandom(1)));
    const match = await player.start('wordplay');
    const answers = [match, await player.send(match, { type: 'word', word: 'STONE' })];
    const sent = await allThatIsSent(match.id, [player], answers);
    return { sent, found: (await player.send(match, { type: 'word', word })).view.found };
  }

  const [one, other] = [await boardHiding('SET'), await boardHiding('SON')];
  expect([one.found[1], other.found[1]]).toEqual(['SET', 'SON']);
  expect(one.sent).toBe(other.sent);
});
