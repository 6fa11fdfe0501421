import { UnsecuredJWT } from 'jose';
import * as api from '#protocol/routes';
import { eventually } from '../../support/eventually';
import { reportedApi } from '../../support/reported';
import { codeOf, refusalOf, signInAs, type World } from './world';

export function testSignIn(world: World) {
  const send = (token: string) => world.server.visitor.call(api.signInExternally, { body: { token } });
  const report = (player: string, level: string) =>
    reportedApi(world.server, 'tiles').post({ player, level, won: true });
  const reportedIn = async (player) => (await player.call(api.downloadMyData)).reported.map(({ level }) => level);

  it('gives a subject one player, however many devices sign in at once, and no name from the token', async () => {
    const token = await world.keys.sign('auth0|123', { name: 'Real Name' });
    const sessions = await Promise.all(Array.from({ length: 6 }, () => send(token)));
    expect(new Set(sessions.map(({ player }) => player.id)).size).toBe(1);
    const me = await world.server.client(sessions[0]!.token).call(api.getMe);
    expect(me).toMatchObject({ outsideId: 'auth0|123', player: { name: expect.stringMatching(/^anon_/) } });
    const { items } = await world.support.call(api.findPlayers, { query: { search: 'auth0|123' } });
    expect(items).toMatchObject([{ id: me.player.id, signsInOutside: true }]);
    expect((await signInAs(world, 'AUTH0|123')).id).not.toBe(me.player.id);
  });

  it.each<[string, () => Promise<string> | string, RegExp]>([
    ['of another issuer', () => world.keys.sign('x', { iss: 'https://other.example/' }), /issuer/],
    ['for another audience', () => world.keys.sign('x', { aud: ['other'] }), /audience/],
    ['that has expired', () => world.keys.sign('x', { exp: world.clock.now() / 1000 - 6 }), /expired/],
    ['that never expires', () => world.keys.sign('x', { exp: undefined }), /"exp"/],
    ['that is not valid yet', () => world.keys.sign('x', { nbf: world.clock.now() / 1000 + 60 }), /"nbf"/],
    ['without a subject', () => world.keys.sign(undefined), /"sub"/],
    ['whose subject a file would give as another', () => world.keys.sign(' x'), /"sub"/],
    ['whose subject holds a NUL', () => world.keys.sign('x\0'), /"sub"/],
    ['whose subject is too long', () => world.keys.sign('x'.repeat(201)), /longer than 200/],
    ['without a signature', () => new UnsecuredJWT({ sub: 'x' }).encode(), /alg/],
    [
      'signed with the public key as a shared secret',
      () => {
        const { first, sign } = world.keys;
        return sign('x', {}, { ...first, alg: 'HS256', privateKey: Buffer.from(JSON.stringify(first.jwk)) });
      },
      /alg/,
    ],
    [
      "signed by a stranger's key under a known id",
      async () => world.keys.sign('x', {}, await world.keys.newKey('ES256', { published: false, kid: 'key-1' })),
      /signature/,
    ],
    ['that is no JWT', () => 'nonsense', /Invalid/],
  ])('refuses a token %s', async (_, token, cause) => {
    expect(await refusalOf(send(await token()))).toMatchObject({
      status: 401,
      code: 'invalid-jwt',
      message: expect.stringMatching(cause),
    });
  });

  it('follows a rotation of keys, asks for them sparingly, and tells an outage from a bad token', async () => {
    const { state, sign, newKey, first } = world.keys;
    for (const alg of ['RS256', 'EdDSA']) await send(await sign('rotating', {}, await newKey(alg)));

    const forged = await sign('x', {}, await newKey('ES256', { published: false }));
    const [asked, began] = [state.requests, Date.now()];
    const codes = await Promise.all(Array.from({ length: 40 }, () => codeOf(send(forged))));
    expect(new Set(codes)).toEqual(new Set(['invalid-jwt']));
    expect(state.requests - asked).toBeLessThanOrEqual(1 + Math.ceil((Date.now() - began) / 1000));

    const unseen = await sign('rotating', {}, await newKey());
    state.down = true;
    await eventually(async () =>
      expect(await refusalOf(send(unseen))).toMatchObject({ status: 503, code: 'keys-unavailable' }),
    );
    await send(await sign('rotating'));
    state.down = false;

    state.keys.shift();
    await send(unseen);
    expect(await codeOf(send(await sign('rotating')))).toBe('invalid-jwt');
    state.keys.push(first.jwk);
  });

  it("adopts a guest's progress at a first sign-in, and nobody else's", async () => {
    const { server } = world;
    const guest = await server.player();
    await guest.sendToCareer('wordplay', { type: 'claimGift' });
    expect((await signInAs(world, 'declines', guest, { adopt: false })).id).not.toBe(guest.id);
    expect(await signInAs(world, 'adopter', guest)).toMatchObject({ id: guest.id, adopted: true });
    expect((await (await signInAs(world, 'adopter')).career('wordplay')).gift.available).toBe(false);
    expect(await signInAs(world, 'adopter', await server.player())).toMatchObject({ id: guest.id, adopted: false });

    const registered = await server.player();
    await registered.call(api.signUp, { body: { name: 'Has a password', password: 'long enough' } });
    for (const [index, bearer] of [guest, registered, world.designer, server.client('kbz_dead')].entries()) {
      const other = await signInAs(world, `next on this device ${index}`, bearer);
      expect([other.adopted, [guest.id, registered.id].includes(other.id)]).toEqual([false, false]);
    }
  });

  it('is the player whose attempts are reported under the subject, before or after', async () => {
    const { support } = world;
    const find = () => support.call(api.findPlayers, { query: { search: 'veteran' } });
    await report('veteran', 'before');
    const params = { id: (await find()).reportedOnly! };
    await eventually(async () =>
      expect(await support.call(api.exportPlayer, { params })).toMatchObject({
        player: { outsideId: 'veteran' },
        reported: [{ level: 'before' }],
      }),
    );
    expect(await codeOf(support.call(api.exportPlayer, { params: { id: 'p_nobody' } }))).toBe('player-not-found');
    const veteran = await signInAs(world, 'veteran');
    expect(veteran.id).toBe(params.id);
    expect((await find()).reportedOnly).toBeUndefined();
    await report('veteran', 'after');
    await eventually(async () => {
      const attempts = await reportedApi(world.server, 'tiles').attempts({ player: veteran.id });
      expect(attempts.map(({ level }) => level).sort()).toEqual(['after', 'before']);
    });
  });

  it("keeps both a guest's progress and what was reported earlier, and erases them together", async () => {
    const guest = await world.server.player();
    await report('both', 'early');
    const player = await signInAs(world, 'both', guest);
    expect(player.id).toBe(guest.id);
    await report('both', 'late');
    await eventually(async () => expect(await reportedIn(player)).toEqual(['early', 'late']));

    expect(await world.support.call(api.eraseOutsideIds, { body: { ids: ['both'] } })).toEqual({
      erased: 1,
      accounts: [guest.id],
    });
    expect(await codeOf(player.call(api.getMe))).toBe('invalid-token');
    const again = await signInAs(world, 'both');
    expect([again.id === guest.id, await reportedIn(again)]).toEqual([false, []]);
  });
}
