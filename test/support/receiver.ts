import { createHmac, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { eventually } from './eventually';

export type Receiver = Awaited<ReturnType<typeof startReceiver>>;

export const newSecret = () => `whsec_${randomBytes(32).toString('base64')}`;

/** Worked out from the Standard Webhooks specification, and not by the library that signs. */
export function isSignedWith(secret: string, { headers, body }) {
  const key = Buffer.from(secret.slice('whsec_'.length), 'base64');
  const signed = `${headers['webhook-id']}.${headers['webhook-timestamp']}.${body}`;
  const signature = `v1,${createHmac('sha256', key).update(signed).digest('base64')}`;
  return headers['webhook-signature'].split(' ').includes(signature);
}

/** Takes webhooks on loopback. `answer` gives each a status, or with null none. */
export async function startReceiver() {
  const requests: { at: number; status: number | null; headers: any; body: string; type: string; data: any }[] = [];
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => null);
    if (body === null) return;
    const status = receiver.answer();
    requests.push({ at: Date.now(), status, headers: request.headers, body, ...JSON.parse(body) });
    if (status !== null) response.writeHead(status, { location: '/elsewhere' }).end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const receiver = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/hook`,
    secret: newSecret(),
    answer: (): number | null => 204,
    requests,
    /** Waits until it has accepted a webhook of this type with these data. */
    accepted: (type: string, data: object) =>
      eventually(() => {
        const has = expect.objectContaining(data);
        const found = requests.find(
          (each) => each.status === 204 && each.type === type && has.asymmetricMatch(each.data),
        );
        expect(found).toBeDefined();
        return found!;
      }),
    stop: () => void server.close().closeAllConnections(),
  };
  return receiver;
}
