import { parse } from 'csv-parse/sync';
import { sql } from 'kysely';
import { DAY, isoTime } from '#game/time';
import * as api from '#protocol/routes';
import { AccountsDatabase } from '../../../apps/server/src/players/accounts-database';
import { auditOf, codeOf, publish, refusalOf, type World } from './world';

export function testAudit(world: World) {
  it('records who did what and when, what failed and what was refused, the newest first', async () => {
    const { server, clock } = world;
    const member = await server.member('designer', 'Tuning');
    const { id } = await server.player('Watched');
    const { version } = await publish(member, 'wordplay', { giftCoins: 7 }, { note: 'Smaller gift' });
    await refusalOf(publish(member, 'wordplay', { noSuchRule: 1 }));
    await refusalOf(member.call(api.banPlayer, { params: { id }, body: { reason: 'Not mine to give' } }));
    await member.call(api.listMatches, { query: { player: id } });
    await member.call(api.listMatches, { query: { player: member.id } });
    await member.call(api.getDifficulty, { params: { game: 'collapse' } });

    const [at, actor] = [isoTime(clock.now()), { id: member.id, name: 'Tuning', role: 'designer' }];
    expect(await auditOf(world, { actor: member.id })).toMatchObject([
      { at, actor, action: 'listMatches', target: id, targetName: 'Watched', changes: false, outcome: 'done' },
      { action: 'banPlayer', target: id, outcome: 'refused', code: 'wrong-role', details: null },
      { action: 'publishRules', target: 'wordplay', outcome: 'failed', code: 'invalid-rules', details: null },
      { action: 'publishRules', target: 'wordplay', outcome: 'done', details: { version, note: 'Smaller gift' } },
    ]);
    const added = await auditOf(world, { target: member.id, action: 'addMember' });
    expect(added).toMatchObject([{ actor: { id: 'playtest', name: 'Designer token' }, targetName: 'Tuning' }]);
    expect(added[0]!.details).toEqual({ name: 'Tuning', role: 'designer' });
  });

  it('lets nothing happen, and shows no data, while a record cannot be stored', async () => {
    const { server, support, designer } = world;
    const { db } = server.app.get(AccountsDatabase);
    const player = await server.player();
    const params = { id: player.id };
    const rules = () => designer.call(api.getRules, { params: { game: 'wordplay' } });
    const before = await rules();
    await sql`alter table audit rename to audit_away`.execute(db);
    try {
      expect(await codeOf(publish(designer, 'wordplay', { giftCoins: 9 }))).toBe('internal-error');
      expect(await codeOf(support.call(api.banPlayer, { params, body: { reason: 'x' } }))).toBe('internal-error');
      expect(await codeOf(support.call(api.getProfile, { params }))).toBe('internal-error');
      await player.start('collapse', { level: 'w1_01' });
    } finally {
      await sql`alter table audit_away rename to audit`.execute(db);
    }
    expect(await rules()).toEqual(before);
    expect((await player.call(api.getMe)).ban).toBeUndefined();
  });

  it('is filtered, paged and exported, with text kept as text', async () => {
    const { server, clock } = world;
    const member = await server.member('viewer', '=SUM(A1), "x"');
    clock.advance(2 * DAY);
    const today = isoTime(clock.now()).slice(0, 10);
    for (const id of ['a', '%00', ...Array.from({ length: 520 }, (_, index) => index)]) {
      expect((await server.http('DELETE', `/staff/${id}`, { token: member.token })).status).toBe(403);
    }
    const query = { from: today, outcome: 'refused', limit: 200 } as const;
    const paged = [];
    for (let cursor: string | null | undefined; cursor !== null;) {
      const page = await server.designer.call(api.listAudit, { query: { ...query, cursor } });
      paged.push(...page.items);
      cursor = page.next;
    }
    expect(
      paged
        .map(({ target }) => target)
        .reverse()
        .slice(0, 4),
    ).toEqual(['a', '\uFFFD', '0', '1']);
    expect(paged).toHaveLength(522);
    expect(await auditOf(world, { actor: member.id, to: isoTime(clock.now() - 1) })).toEqual([]);

    const csv = await server.designer.text(api.listAudit, { query: { ...query, format: 'csv' } });
    const rows: any[] = parse(csv, { columns: true, bom: true });
    expect(rows.map(({ id }) => id)).toEqual(paged.map(({ id }) => id));
    expect(rows[0]).toMatchObject({ 'actor.name': `'=SUM(A1), "x"`, action: 'revokeMember', code: 'wrong-role' });
    expect(await codeOf(auditOf(world, { cursor: 'nonsense' }))).toBe('invalid-cursor');
  });
}
