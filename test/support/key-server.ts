import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';

export type KeyServer = Awaited<ReturnType<typeof startKeyServer>>;

/** An identity provider on loopback: it publishes its keys, and signs tokens. */
export async function startKeyServer(now: () => number = Date.now) {
  const state = { keys: [] as object[], requests: 0, down: false };
  const server = createServer((_, response) => {
    state.requests += 1;
    response.writeHead(state.down ? 500 : 200, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ keys: state.keys }));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const flags = { jwksUrl: `${url}/jwks.json`, jwtIssuer: `${url}/`, jwtAudience: 'the-game' };

  let serial = 0;
  async function newKey(alg = 'ES256', { published = true, kid = `key-${++serial}` } = {}) {
    const { publicKey, privateKey } = await generateKeyPair(alg);
    const jwk = { ...(await exportJWK(publicKey)), kid, alg, use: 'sig' };
    if (published) state.keys.push(jwk);
    return { alg, kid, jwk, privateKey: privateKey as any };
  }
  const first = await newKey();
  return {
    state,
    flags,
    first,
    newKey,
    sign(sub: unknown, claims: object = {}, { alg, kid, privateKey } = first) {
      const exp = Math.floor(now() / 1000) + 600;
      const payload = { iss: flags.jwtIssuer, aud: flags.jwtAudience, exp, sub: sub as string, ...claims };
      return new SignJWT(payload).setProtectedHeader({ alg, kid }).sign(privateKey);
    },
    stop: () => void server.close().closeAllConnections(),
  };
}
