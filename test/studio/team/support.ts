import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DAY, HOUR, isoTime, SECOND } from '#game/time';
import * as api from '#protocol/routes';
import { accountPages } from '../../../apps/server/src/backup/accounts';
import { Play } from '../../../apps/server/src/play/play';
import { AccountsDatabase } from '../../../apps/server/src/players/accounts-database';
import { actorOf } from '../../../apps/server/src/players/built-in';
import { Projections } from '../../../apps/server/src/projections/projections';
import { EventStore } from '../../../apps/server/src/store/event-store';
import { logPages } from '../../../apps/server/src/store/read';
import { collect } from '../../store/contract';
import type { TestPlayer } from '../../support/api';
import { beat, startDuel } from '../../support/duel';
import { eventually } from '../../support/eventually';
import { openSocket } from '../../support/socket';
import { auditOf, codeOf, refusalOf, signInAs, type World } from './world';

const password = 'long enough';

export function testSupport(world: World) {
  const on = ({ id }: TestPlayer, route: any, body?: object, params = {}): Promise<any> =>
    world.support.call(route, { params: { id, ...params }, body } as never);
  const signIn = (name: string, given = password) =>
    world.server.visitor.call(api.signIn, { body: { name, password: given } });
  async function registered(name: string) {
    const player = await world.server.player();
    await player.call(api.signUp, { body: { name, password } });
    return player;
  }
  const win = (winner: TestPlayer, loser: TestPlayer) => (
    world.clock.advance(SECOND),
    beat(world.server, winner, loser)
  );
  const caughtUp = () => world.server.app.get(Projections).caughtUp();
  const profileOf = async ({ id }: TestPlayer, game = 'mineseeker') =>
    (await caughtUp(), await world.server.visitor.call(api.getProfile, { params: { id } })).games[game]!;

  it('tells a banned player why and until when at every door, and lets them play once it is over', async () => {
    const { server, clock } = world;
    const player = await registered('Rude');
    const socket = await openSocket(server.url, player.token);
    const solo = await player.start('collapse', { level: 'w1_01' });
    const ban = { reason: 'Insults <b>', until: isoTime(clock.now() + HOUR) };
    expect(await codeOf(on(player, api.banPlayer, { ...ban, until: isoTime(clock.now()) }))).toBe('invalid-ban');
    expect(await on(player, api.banPlayer, ban)).toEqual({ ban });

    const told = { status: 403, code: 'banned', ban };
    const doors = [
      () => player.start('mineseeker'),
      () => player.send(solo, { type: 'hint' }),
      () => player.sendToCareer('wordplay', { type: 'visit' }),
      () => player.upload('collapse', { level: 'w1_01', moves: [] }),
      () => signIn('Rude'),
    ];
    for (const door of doors) expect(await refusalOf(door())).toMatchObject(told);
    expect((await refusalOf(doors[0]!())).message).toContain(ban.reason);
    expect(await codeOf(signIn('Rude', 'not the password'))).toBe('wrong-credentials');
    const start = () => socket.ask('start', { options: { game: 'mineseeker' } });
    expect((await start()).error).toMatchObject(told);
    expect(socket.of('banned')).toEqual([ban]);
    expect((await player.call(api.getMe)).ban).toEqual(ban);
    expect((await player.call(api.downloadMyData)).support.ban).toEqual(ban);

    clock.advance(HOUR);
    for (const door of doors) await door();
    expect((await start()).error).toBeUndefined();
    await on(player, api.banPlayer, { reason: 'Again' });
    expect((await start()).error.ban).toEqual({ reason: 'Again', until: null });
    await on(player, api.unbanPlayer);
    expect((await start()).error).toBeUndefined();
    socket.close();
  });

  it('leaves nobody waiting for a banned player', async () => {
    const { server, clock } = world;
    const [cheat, other] = [await server.player(), await server.player()];
    const finished = { id: await win(cheat, other), game: 'mineseeker' as const };
    const duel = await startDuel(server, { players: [cheat, other] });
    await duel.move(3);
    const invitation = await cheat.start('mineseeker');
    const queued = await cheat.start('mineseeker', { opponent: 'anyone' });
    await on(cheat, api.banPlayer, { reason: 'Cheating' });

    const statusOf = async ({ id }) => (await other.match(id)).status;
    for (const match of [duel, invitation, queued])
      await eventually(async () => expect(await statusOf(match)).toBe('finished'));
    expect(await codeOf(other.send(finished, { type: 'rematch' }))).toBe('no-opponent');
    const waiting = await other.start('mineseeker', { opponent: 'anyone' });
    expect(waiting.status).toBe('waiting');

    // As a socket on a replica that has yet to hear of the ban could.
    await server.app.get(Play).send(waiting.id, { type: 'join' }, { actor: actorOf(cheat.id), commandId: 'late' });
    expect(await statusOf(waiting)).toBe('playing');
    clock.advance(5 * SECOND);
    await eventually(async () => expect(await statusOf(waiting)).toBe('finished'));
  });

  it('keeps a ban on an outside id whose account is deleted, without its reason, until it is lifted or over', async () => {
    const { server, clock, support } = world;
    const until = isoTime(clock.now() + DAY);
    for (const subject of ['evader', 'patient']) {
      const player = await signInAs(world, subject);
      await on(player, api.banPlayer, { reason: 'Spam', until });
      await player.call(api.deleteAccount);
    }
    expect((await refusalOf(signInAs(world, 'evader', await server.player()))).ban).toEqual({ reason: null, until });
    await support.call(api.eraseOutsideIds, { body: { ids: ['evader'] } });
    expect(await codeOf(signInAs(world, 'evader'))).toBe('banned');
    const [found] = (await support.call(api.findPlayers, { query: { search: 'evader' } })).items;
    await support.call(api.unbanPlayer, { params: { id: found!.id }, body: {} });
    await (await signInAs(world, 'evader')).start('mineseeker');
    clock.advance(DAY);
    await (await signInAs(world, 'patient')).start('mineseeker');
  });

  it('hides a player from both kinds of leaderboard, and closes the gap', async () => {
    const { server } = world;
    const [top, next] = [await server.player(), await server.player()];
    await win(top, next);
    const { words } = (await world.designer.call(api.getLevel, { params: { game: 'wordplay', id: '1' } })) as any;
    const board = await top.start('wordplay', { level: 1 });
    for (const word of words) await top.send(board, { type: 'word', word }).catch(() => 'It completed by itself.');
    await caughtUp();
    const listed = async (game: string) =>
      (await server.visitor.call(api.getLeaderboard, { params: { game } })).items.map(({ player }) => player.id);
    const before = [await listed('mineseeker'), await listed('wordplay')];
    for (const ids of before) expect(ids).toContain(top.id);
    const { rank, score } = (await profileOf(next)).standing!;

    await on(top, api.hidePlayer);
    expect([await listed('mineseeker'), await listed('wordplay')]).toEqual(
      before.map((ids) => ids.filter((id) => id !== top.id)),
    );
    expect((await profileOf(next)).standing).toMatchObject({ rank: rank - 1, score });
    await on(top, api.unhidePlayer);
    expect([await listed('mineseeker'), await listed('wordplay')]).toEqual(before);
  });

  it('works ratings and records out as if a voided match had never been played', async () => {
    const { server } = world;
    const [a, b, c, x, y, z] = await Promise.all(Array.from({ length: 6 }, () => server.player()));
    const cheated = await win(a, b);
    for (const [winner, loser] of [
      [b, c],
      [c, a],
      [y, z],
      [z, x],
    ])
      await win(winner, loser);
    const results = (players: TestPlayer[]) =>
      Promise.all(
        players.map(async (player) => {
          const { standing, record, ratings } = await profileOf(player);
          return [standing!.score, standing!.deviation, record, ratings.length];
        }),
      );
    const [with_, without] = [await results([a, b, c]), await results([x, y, z])];
    expect(with_).not.toEqual(without);

    expect(await codeOf(on(c, api.voidMatch, { matchId: cheated }))).toBe('not-a-player');
    expect(await codeOf(on(c, api.voidMatch, { matchId: (await c.start('mineseeker')).id }))).toBe('not-rated');
    for (let times = 0; times < 2; times++) await on(a, api.voidMatch, { matchId: cheated, reason: 'A solver' });
    expect(await results([a, b, c])).toEqual(without);
    expect((await server.http('GET', `/matches/${cheated}/rating`)).body).toEqual({ rated: false, reason: 'voided' });
    expect((await on(a, api.getSupportFile)).voidedMatches).toEqual([cheated]);
    await on(a, api.restoreMatch, undefined, { matchId: cheated });
    expect(await results([a, b, c])).toEqual(with_);
  });

  it('renames a player everywhere, and frees the old name', async () => {
    const [player, other] = [await registered('Squatter'), await registered('Taken')];
    const duel = await startDuel(world.server, { players: [player, other] });
    expect(await codeOf(on(player, api.renamePlayer, { name: 'TAKEN' }))).toBe('name-taken');
    expect(await on(player, api.renamePlayer, { name: 'Polite' })).toEqual({ name: 'Polite', oldName: 'Squatter' });
    expect((await other.match(duel.id)).players.map(({ name }) => name)).toEqual(['Polite', 'Taken']);
    expect((await signIn('polite')).player.id).toBe(player.id);
    expect((await registered('Squatter')).id).not.toBe(player.id);
  });

  it('pays coins once, as an event that the coin audit reconciles, and as no day of play', async () => {
    const { server, viewer } = world;
    const player = await server.player();
    const adjust = (body: object, game = 'wordplay') =>
      on(player, api.adjustCoins, { reason: 'Lost', ...body }, { game });
    const { coins, lifetimeCoins } = await player.career('wordplay');
    const twice = await Promise.all([1, 2].map(() => adjust({ amount: 250, commandId: 'once' })));
    expect(twice).toMatchObject(Array(2).fill({ coins: coins + 250 }));
    const { history } = await on(player, api.getSupportFile);
    expect(history.map(({ details }) => !!details.repeated).sort()).toEqual([false, true]);
    expect(await adjust({ amount: -40 })).toEqual({ coins: coins + 210 });
    expect(await codeOf(adjust({ amount: -coins - 211 }))).toBe('not-enough-coins');
    expect(await codeOf(adjust({ amount: 1, reason: ' ' }))).toBe('invalid-body');
    expect(await codeOf(adjust({ amount: 1 }, 'collapse'))).toBe('no-coins');
    expect(await codeOf(player.sendToCareer('wordplay', { type: 'adjustCoins', amount: 1 }))).toBe('unknown-command');
    expect(await player.career('wordplay')).toMatchObject({ coins: coins + 210, lifetimeCoins });
    const timeline = await on(player, api.getTimeline, undefined, { game: 'wordplay' });
    expect(new Set(timeline.items.flatMap(({ events }) => events.map(({ type }) => type)))).toEqual(
      new Set(['CoinsChanged']),
    );

    await caughtUp();
    const { sections } = await viewer.call(api.getBonuses, { params: { game: 'wordplay' } });
    const { figures, charts } = sections.find(({ key }) => key === 'coins')!;
    expect(figures).toContainEqual(expect.objectContaining({ key: 'unreconciled', value: 0 }));
    expect(charts.flatMap(({ bars }) => bars).filter(({ label }) => label.includes('support'))).toMatchObject([
      { value: 250 },
      { value: 40 },
    ]);
  });

  it('resets a password once, by the newest link, for a day, and signs the old devices out', async () => {
    const { server, clock } = world;
    const player = await registered('Forgetful');
    const reset = ({ token }, given = 'a new password') =>
      server.visitor.call(api.resetPassword, { body: { token, password: given } });
    expect(await codeOf(on(await server.player(), api.createPasswordReset))).toBe('no-password');
    const expired = await on(player, api.createPasswordReset);
    clock.advance(DAY);
    expect(await codeOf(reset(expired))).toBe('invalid-reset');
    const [replaced, link] = [await on(player, api.createPasswordReset), await on(player, api.createPasswordReset)];
    expect(link.link).toBe(`${server.url}/reset/#token=${link.token}`);
    expect(await codeOf(reset(replaced))).toBe('invalid-reset');
    expect(await codeOf(reset(link, 'short'))).toBe('invalid-body');

    const socket = await openSocket(server.url, player.token);
    const raced = await Promise.allSettled([reset(link), reset(link)]);
    expect(raced.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
    expect(await socket.closed).toBe(4401);
    expect(await codeOf(signIn('Forgetful'))).toBe('wrong-credentials');
    expect((await signIn('Forgetful', 'a new password')).player.id).toBe(player.id);
    expect(JSON.stringify(await auditOf(world, { target: player.id }))).not.toContain(link.token);
  });

  it('keeps reasons and old names out of the log, exports them to the player, and erases them', async () => {
    const { server } = world;
    const [player, other] = [
      await signInAs(world, 'PRIVATE-subject', undefined, { name: 'PRIVATE old' }),
      await server.player(),
    ];
    const matchId = await win(player, other);
    await on(player, api.renamePlayer, { name: 'PRIVATE new', reason: 'PRIVATE 1' });
    await on(player, api.adjustCoins, { amount: 5, reason: 'PRIVATE 2' }, { game: 'wordplay' });
    await on(player, api.voidMatch, { matchId, reason: 'PRIVATE 3' });
    await on(player, api.hidePlayer, { reason: 'PRIVATE 4' });
    await on(player, api.banPlayer, { reason: 'PRIVATE 5' });
    await refusalOf(on(player, api.adjustCoins, { amount: -1e6, reason: 'PRIVATE 6' }, { game: 'wordplay' }));

    await caughtUp();
    const exported = await on(player, api.exportPlayer);
    expect(exported).toEqual(await player.call(api.downloadMyData));
    expect(api.exportPlayer.response.safeParse(exported).error).toBeUndefined();
    expect(exported.support.actions.map(({ details }) => details.reason.at(-1)).join('')).toBe('54321');
    expect(exported.support.actions.at(-1).details.oldName).toBe('PRIVATE old');
    expect(JSON.stringify(exported)).not.toContain(world.support.id);
    expect(JSON.stringify(await collect(logPages(server.app.get(EventStore))))).not.toContain('PRIVATE');

    const accounts = async () => JSON.stringify(await collect(accountPages(server.app.get(AccountsDatabase).db)));
    expect(await accounts()).toContain('PRIVATE 5');
    await on(player, api.erasePlayer);
    expect(await codeOf(on(player, api.erasePlayer))).toBe('player-not-found');
    expect(await codeOf(on(player, api.banPlayer, { reason: 'PRIVATE 7' }))).toBe('player-not-found');
    expect(await accounts()).not.toContain('PRIVATE');
    expect((await other.match(matchId)).players[0]!.name).toBe('Anonymous');
    expect(await auditOf(world, { target: player.id, action: 'renamePlayer' })).toMatchObject([
      { outcome: 'done', details: null, targetName: null },
    ]);
    const { data, databaseUrl } = server.settings;
    if (databaseUrl) return;
    const files = () => readdirSync(data).filter((name) => readFileSync(join(data, name)).includes('PRIVATE'));
    await eventually(() => expect(files()).toEqual([]));
  });
}
