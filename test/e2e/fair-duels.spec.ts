import { collapse } from '#engines/collapse/game';
import { solve } from '#engines/collapse/solver';
import { MINUTE, SECOND } from '#game/time';
import * as api from '#protocol/routes';
import { shippedLevels } from '../../apps/server/src/catalog/shipped';
import { AccountsDatabase } from '../../apps/server/src/players/accounts-database';
import type { TestPlayer } from '../support/api';
import { ManualClock } from '../support/clock';
import { beat, startDuel } from '../support/duel';
import { eventually } from '../support/eventually';
import { startTestServer, type TestServer } from '../support/server';
import { openSocket } from '../support/socket';

const clock = new ManualClock();
let server: TestServer;
let ada: TestPlayer;
let bob: TestPlayer;
beforeAll(async () => {
  server = await startTestServer({ clock });
});
beforeEach(async () => {
  // Whoever the last test left in the queue has gone by now.
  clock.advance(MINUTE);
  [ada, bob] = [await server.player(), await server.player()];
});
afterAll(() => server.stop());

const stands = (id: string) => server.visitor.match<'mineseeker'>(id);
const ratingOf = async (id: string) => (await server.http('GET', `/matches/${id}/rating`)).body;
const standing = async ({ id }: TestPlayer) =>
  (await server.visitor.call(api.getProfile, { params: { id } })).mineseeker.standing;
const win = (winner: TestPlayer, loser: TestPlayer) => (clock.advance(SECOND), beat(server, winner, loser));

describe('a waiting quick match', () => {
  const ask = (player: TestPlayer) => player.start('mineseeker', { opponent: 'anyone' });

  it('is offered for 30 s after its owner asked, and no longer', async () => {
    const { id } = await ask(ada);
    clock.advance(30 * SECOND);
    expect(await ask(bob)).toMatchObject({ id, status: 'playing' });

    const left = await ask(await server.player());
    clock.advance(30 * SECOND + 1);
    await bob.match(left.id);
    expect(await ask(await server.player())).toMatchObject({ status: 'waiting' });
    expect((await stands(left.id)).status).toBe('waiting');
  });

  it.each([
    ['reads it', (id: string) => ada.match(id)],
    ['reads its presence', (id: string) => ada.call(api.getPresence, { params: { id } })],
    ['asks again', () => ask(ada)],
  ])('is offered again when its owner comes back and %s', async (_, comeBack) => {
    const { id } = await ask(ada);
    clock.advance(5 * MINUTE);
    await comeBack(id);
    clock.advance(20 * SECOND);
    expect(await ask(bob)).toMatchObject({ id, status: 'playing' });
  });

  it('is offered for as long as its owner watches, and not long after', async () => {
    const socket = await openSocket(server.url, ada.token);
    const { id } = await ask(ada);
    await socket.ask('watch', { matchId: id });
    clock.advance(5 * MINUTE);
    expect(await ask(bob)).toMatchObject({ id, status: 'playing' });

    await ada.send({ id, game: 'mineseeker' }, { type: 'resign' });
    const matchId = (await ask(ada)).id;
    await socket.ask('watch', { matchId });
    await socket.ask('unwatch', { matchId });
    clock.advance(31 * SECOND);
    expect((await ask(bob)).status).toBe('waiting');
    socket.close();
  });

  it.each([
    ['polls', (id: string) => ada.match(id)],
    ['asks again', () => ask(ada)],
  ])('does not wait beside another once its owner %s', async (_, comeBack) => {
    const first = await ask(ada);
    clock.advance(MINUTE);
    const second = await ask(bob);
    expect(second.status).toBe('waiting');
    await comeBack(first.id);
    await eventually(async () => {
      const outcomes = [await stands(first.id), await stands(second.id)].map((each) => each.outcome ?? each.status);
      expect(outcomes).toEqual(['cancelled', 'playing']);
    });
    expect(await ask(ada)).toMatchObject({ id: second.id, status: 'playing' });
  });
});

describe('a rating', () => {
  it('is not given for a match that ends before both have moved', async () => {
    const resigned = await startDuel(server, { players: [ada, bob] });
    await bob.send(resigned, { type: 'resign' });
    const timedOut = await startDuel(server, { players: [ada, bob], options: { turnSeconds: 5 } });
    const first = timedOut.mover();
    while (timedOut.mover() === first) await timedOut.move();
    clock.advance(5 * SECOND);
    await eventually(async () => expect((await stands(timedOut.id)).outcome).toBe('timed-out'));

    expect([await standing(ada), await standing(bob)]).toEqual([null, null]);
    for (const { id } of [resigned, timedOut])
      expect(await ratingOf(id)).toEqual({ rated: false, reason: 'too-short' });
    expect(await ratingOf(await win(ada, bob))).toEqual({ rated: true, reason: null });
    expect(await standing(ada)).toMatchObject({ score: 1662, matches: 1 });
  });

  it('puts any number of wins over one opponent below one win over each of two', async () => {
    const honest = await server.player();
    for (let wins = 0; wins < 2; wins++) await win(honest, await server.player());
    let last;
    for (let wins = 0; wins < 12; wins++) last = await win(ada, bob);
    expect(await standing(honest)).toMatchObject({ rank: 1 });
    expect(await standing(ada)).toMatchObject({ rank: 2, score: 1720, matches: 2 });
    expect(await ratingOf(last)).toEqual({ rated: false, reason: 'same-opponent' });
  });

  it.each([
    ['WLWLWLW', 7],
    ['LWWWWLWWLW', 4],
    ['WWWWWL', 2],
  ])('ranks the better of a pair whose results are %s higher', async (results, matches) => {
    for (const result of results) await (result === 'W' ? win(ada, bob) : win(bob, ada));
    const [better, worse] = [await standing(ada), await standing(bob)];
    expect(better.score).toBeGreaterThan(worse.score);
    expect([better.matches, worse.matches]).toEqual([matches, matches]);
  });

  it('says why bots, playtests and solo games have none', async () => {
    const withBot = await ada.start('mineseeker', { opponent: 'bot' });
    expect((await ratingOf(withBot.id)).reason).toBe('unfinished');
    await ada.send(withBot, { type: 'resign' });
    expect((await ratingOf(withBot.id)).reason).toBe('bot');
    expect((await ratingOf(await win(ada, server.designer as TestPlayer))).reason).toBe('mixed-populations');
    expect((await ratingOf((await ada.start('collapse', { level: 'w1_01' })).id)).code).toBe('no-rating');
  });
});

describe('a rematch offer', () => {
  async function offered(options = {}) {
    const duel = await startDuel(server, { players: [ada, bob], options });
    await bob.send(duel, { type: 'resign' });
    await ada.send(duel, { type: 'rematch' });
    return duel;
  }

  it('can be withdrawn by its maker or declined by the other, and is then not accepted', async () => {
    const duel = await offered();
    await expect(bob.send(duel, { type: 'withdrawRematch' })).rejects.toMatchObject({ code: 'no-rematch-offer' });
    const { events } = await ada.send(duel, { type: 'withdrawRematch' });
    expect(events).toEqual([{ type: 'RematchClosed', side: 'red', reason: 'withdrawn' }]);
    expect((await bob.send(duel, { type: 'rematch' })).view.rematch.askedBy).toEqual(['blue']);
    expect((await ada.send(duel, { type: 'declineRematch' })).view.rematch).toEqual({ askedBy: [], matchId: null });
  });

  it('lapses after 10 minutes', async () => {
    const duel = await offered();
    clock.advance(10 * MINUTE);
    await eventually(async () => expect((await stands(duel.id)).view.rematch.askedBy).toEqual([]));
    expect((await bob.send(duel, { type: 'rematch' })).view.rematch.askedBy).toEqual(['blue']);
  });

  it('is announced, like a timed invitation, to a player who is not watching when its clock starts', async () => {
    const socket = await openSocket(server.url, ada.token);
    await startDuel(server, { players: [ada, bob] });
    const duel = await offered({ turnSeconds: 30 });
    await bob.send(duel, { type: 'rematch' });
    await eventually(async () => {
      const ids = [duel.id, (await stands(duel.id)).view.rematch.matchId];
      expect(socket.of('matchStarted')).toEqual(
        ids.map((matchId) => ({ game: 'mineseeker', matchId, mode: 'invite' })),
      );
    });
    socket.close();
  });
});

describe('a deleted account', () => {
  /** As earlier versions deleted one: nothing but its row went. */
  const erase = ({ id }: TestPlayer) =>
    server.app.get(AccountsDatabase).db.deleteFrom('players').where('id', '=', id).execute();

  it('leaves nobody waiting in a match, an invitation or for a rematch', async () => {
    const running = await startDuel(server, { players: [ada, bob] });
    const invitation = await ada.start('mineseeker');
    const queued = await ada.start('mineseeker', { opponent: 'anyone' });
    const offers = [];
    for (const asker of [ada, bob]) {
      offers.push({ id: await win(ada, bob), game: 'mineseeker' });
      await asker.send(offers.at(-1), { type: 'rematch' });
    }
    await ada.call(api.deleteAccount);

    await eventually(async () => {
      expect(await stands(running.id)).toMatchObject({ outcome: 'resigned', winnerId: bob.id });
      for (const { id } of [invitation, queued]) expect((await stands(id)).outcome).toBe('cancelled');
      for (const { id } of offers) expect((await stands(id)).view.rematch.askedBy).toEqual([]);
    });
    await expect(bob.send(running, { type: 'rematch' })).rejects.toMatchObject({ code: 'no-opponent' });
    await expect(bob.send(invitation, { type: 'join' })).rejects.toMatchObject({ code: 'match-finished' });
  });

  it('cannot be joined in an invitation that it left open', async () => {
    const invitation = await ada.start('mineseeker');
    await erase(ada);
    await expect(bob.send(invitation, { type: 'join' })).rejects.toMatchObject({ code: 'no-opponent' });
  });

  it('is on no leaderboard, and leaves no gap in the ranks', async () => {
    const levels: readonly any[] = shippedLevels(collapse);
    const stays = await server.player();
    for (const [player, solved] of [
      [ada, 3],
      [bob, 2],
      [stays, 1],
    ] as const) {
      for (let wins = 0; wins < solved + 2; wins++) await win(player, await server.player());
      for (const { id, board } of levels.slice(0, solved)) {
        const match = await player.start('collapse', { level: id });
        for (const push of (solve(board) as any).line) await player.send(match, { type: 'push', ...push });
      }
      await player.sendToCareer('wordplay', { type: 'claimGift' });
    }
    const games = ['mineseeker', 'collapse', 'wordplay'];
    const board = (game: string, query = {}) =>
      server.visitor.call(api.getLeaderboard, { params: { game }, query: { limit: 200, ...query } });
    const before = await Promise.all(games.map((game) => board(game)));
    await ada.call(api.deleteAccount);
    await erase(bob);

    for (const [index, game] of games.entries()) {
      const { items, total } = await board(game);
      expect([total, items.length]).toEqual([before[index].total - 2, total]);
      expect(items[0]).toMatchObject({ rank: 1, player: { id: stays.id } });
      for (const { rank, score } of items) expect(rank).toBe(1 + items.filter((other) => other.score > score).length);
      expect((await board(game, { around: ada.id })).items).toEqual([]);
      expect((await stays.call(api.getProfile, { params: { id: 'me' } }))[game].standing).toEqual(items[0]);
    }
  });
});
