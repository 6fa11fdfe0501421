import { HOUR, isoTime } from '#game/time';
import * as api from '#protocol/routes';
import { Projections } from '../../../apps/server/src/projections/projections';
import { EventStore } from '../../../apps/server/src/store/event-store';
import { eventually } from '../../support/eventually';
import { openSocket } from '../../support/socket';
import { auditOf, codeOf, publish, type World } from './world';

export function testStaff(world: World) {
  it('knows each member by name and role, and the designer token as an admin', async () => {
    const { server, viewer } = world;
    expect(await viewer.call(api.getMe)).toMatchObject({ designer: false, staff: { id: viewer.id, role: 'viewer' } });
    expect(await server.designer.call(api.getMe)).toMatchObject({
      designer: true,
      player: { id: 'playtest' },
      staff: { role: 'admin' },
    });
    const { text, body } = await server.http('GET', '/staff', { token: server.designer.token });
    expect(body.items.map(({ role }) => role).sort()).toEqual(['designer', 'support', 'viewer']);
    expect(text).not.toMatch(/token|hash|salt/i);
  });

  it('ends a revoked or replaced token at once, sockets included, and records its use', async () => {
    const { server } = world;
    for (const route of [api.revokeMember, api.replaceToken]) {
      const member = await server.member('designer');
      const socket = await openSocket(server.url, member.token);
      const answer = await server.designer.call(route, { params: { id: member.id } });
      expect(await socket.closed).toBe(4401);
      expect(await codeOf(member.call(api.getMe))).toBe('invalid-token');
      if ('token' in answer) {
        expect((await server.client(answer.token as string).call(api.getMe)).staff!.id).toBe(member.id);
      } else {
        expect(await auditOf(world, { actor: member.id })).toMatchObject([
          { outcome: 'refused', code: 'invalid-token' },
        ]);
        const params = { id: member.id };
        expect(await server.designer.call(api.revokeMember, { params })).toEqual(answer);
        expect(await codeOf(server.designer.call(api.replaceToken, { params }))).toBe('member-revoked');
      }
    }
    expect(await codeOf(server.designer.call(api.revokeMember, { params: { id: 'playtest' } }))).toBe(
      'member-not-found',
    );
  });

  it('applies a new role at once, and drops what was watched in the old one', async () => {
    const { server } = world;
    const member = await server.member('designer');
    const socket = await openSocket(server.url, member.token);
    await server.designer.call(api.changeRole, { params: { id: member.id }, body: { role: 'viewer' } });
    expect(await socket.closed).toBe(1012);
    expect(await codeOf(publish(member, 'collapse', {}))).toBe('wrong-role');
  });

  it('shows answers to designers alone, and solo matches to all staff', async () => {
    const { server, viewer, support, designer } = world;
    const level = (as, game: string, id: string) => as.call(api.getLevel, { params: { game, id } });
    expect(await level(designer, 'wordplay', '1')).toHaveProperty('words');
    expect(await level(designer, 'collapse', 'w1_01')).toHaveProperty('optimum');
    const player = await server.player();
    const { id } = await player.start('collapse', { level: 'w1_01' });
    for (const member of [viewer, support]) {
      expect(await level(member, 'wordplay', '1')).toEqual(await level(server.visitor, 'wordplay', '1'));
      expect(await level(member, 'collapse', 'w1_01')).toEqual(await level(server.visitor, 'collapse', 'w1_01'));
      const { items } = await member.call(api.listParAdvice, { params: { game: 'collapse' } });
      expect(new Set(items.map(({ optimum }) => optimum))).toEqual(new Set([null]));
      await eventually(async () =>
        expect((await member.call(api.listMatches, { query: { game: 'collapse' } })).items).toMatchObject([{ id }]),
      );
    }
  });

  it("keeps today's daily puzzle out of the timeline and the export that support reads", async () => {
    const { server, support, designer } = world;
    const player = await server.player();
    await player.sendToCareer('wordplay', { type: 'claimGift' });
    const daily = await player.start('wordplay', { mode: 'daily' });
    const level = await designer.call(api.getLevel, { params: { game: 'wordplay', id: String(daily.view.level) } });
    const [word] = (level as any).words;
    await player.send(daily, { type: 'word', word });
    const timeline = (as) => as.text(api.getTimeline, { params: { id: player.id, game: 'wordplay' } });
    expect(await timeline(server.designer)).toContain(`"${word}"`);
    expect(await timeline(support)).not.toContain(`"${word}"`);
    expect(await timeline(support)).toContain('GiftClaimed');
    expect(await support.text(api.exportPlayer, { params: { id: player.id } })).not.toContain(`"${word}"`);
    expect(await player.text(api.downloadMyData)).toContain(`"${word}"`);
  });

  it("keeps a seat's hidden moves out of an export by staff, until the match is over", async () => {
    const { server } = world;
    const [host, ...guests]: any[] = await Promise.all([1, 2, 3].map(() => server.player()));
    const table = await host.start('highcard', { seats: 3 });
    for (const guest of guests) await guest.send(table, { type: 'join' });
    const [move] = await host.moves(table);
    await host.send(table, move);
    await server.app.get(Projections).caughtUp();
    const exported = () => server.designer.text(api.exportPlayer, { params: { id: host.id } });
    const picked = `"card":${move.card}`;
    expect(await host.text(api.downloadMyData)).toContain(picked);
    expect(await exported()).not.toContain(picked);
    for (const guest of guests) await guest.send(table, { type: 'resign' });
    expect(await exported()).toContain(picked);
  });

  it('gives each designer a playtest career of their own, under no name of theirs', async () => {
    const { server, designer } = world;
    const own = await designer.start('wordplay', { level: 40 });
    expect(own).toMatchObject({ population: 'playtest', players: [{ id: designer.id, name: 'Designer' }] });
    expect((await server.designer.start('wordplay', { level: 40 })).id).not.toBe(own.id);
  });

  it('lets a key send results under its own id, which staff may then see', async () => {
    const { server, viewer } = world;
    const key = await server.member('results');
    const body = { results: [{ player: 'from-backend', level: 1, won: true }] };
    expect(await key.call(api.postResults, { params: { game: 'tiles' }, body })).toMatchObject({ added: 1 });
    expect((await server.app.get(EventStore).readStream('reported-tiles', 0, 1))[0]!.actor).toBe(key.id);
    const { id } = await eventually(async () => {
      const { items } = await viewer.call(api.listMatches, { query: { game: 'tiles' } });
      expect(items).toHaveLength(1);
      return items[0]!;
    });
    expect((await viewer.match(id)).id).toBe(id);
    expect(await codeOf(key.match(id))).toBe('designer-only');
    const socket = await openSocket(server.url);
    expect((await socket.ask('auth', { token: key.token })).error.code).toBe('wrong-role');
    socket.close();
  });

  it("names each change's author in History, also after they have left, and never to players", async () => {
    const { server, viewer, clock } = world;
    const author = await server.member('designer', 'Level design');
    const named = { id: author.id, name: 'Level design' };
    const params = { game: 'collapse' };
    await publish(author, 'collapse', { twoStarSlack: 3 });
    await author.call(api.withdrawLevel, { params: { ...params, id: 'w2_11' } });
    await publish(author, 'collapse', { twoStarSlack: 4 }, { startsAt: isoTime(clock.now() + HOUR) });
    const arms = [{ name: 'A' }, { name: 'B' }];
    const design = { name: 'A/A', baseVersion: 1, metric: 'counter:points', plannedPlayers: 100, arms };
    const experiment = await author.call(api.startExperiment, { params: { game: 'mineseeker' }, body: design });
    await author.call(api.stopExperiment, { params: { game: 'mineseeker', id: experiment.id }, body: {} });
    await server.designer.call(api.revokeMember, { params: { id: author.id } });

    expect(experiment.author).toEqual(named);
    expect((await viewer.call(api.getRulesHistory, { params })).upcoming).toMatchObject([{ author: named }]);
    expect((await viewer.call(api.listLevelChanges, { params })).items).toMatchObject([{ author: named }]);
    clock.advance(HOUR);
    await eventually(async () => {
      const { items } = await viewer.call(api.getRulesHistory, { params });
      expect(items[0]).toMatchObject({ scheduled: { edge: 'start' } });
      expect(items.map((item) => item.author)).toEqual([named, named, null]);
    });
    expect((await server.http('GET', '/rules/collapse')).text).not.toMatch(/Level design|staff_/);
  });
}
