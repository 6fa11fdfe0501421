import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { addMember, KibitzClient, type Role } from '#protocol/index';

export const DESIGNER_TOKEN = 'designer-token-for-tests';

export const tempFolder = () => mkdtempSync(join(tmpdir(), 'kibitz-test-'));

export const removeFolder = (folder: string) => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });

export type TestPlayer = KibitzClient & { id: string };

/** Ways to talk to a running server, in this process or another. */
export function apiOf(url: string) {
  const clients: KibitzClient[] = [];
  const client = (token?: string) => {
    clients.push(new KibitzClient({ url, token }));
    return clients.at(-1)!;
  };
  return {
    url,
    client,
    visitor: client(),
    designer: client(DESIGNER_TOKEN),
    /** A new player's client. */
    async player(name?: string, timeZone?: string): Promise<TestPlayer> {
      const created = client();
      const { player } = await created.createPlayer({ name, timeZone });
      return Object.assign(created, { id: player.id });
    },
    /** A new member's client. */
    async member(role: Role, name: string = role): Promise<TestPlayer> {
      const { member, token } = await client(DESIGNER_TOKEN).call(addMember, { body: { name, role } });
      return Object.assign(client(token), { id: member.id });
    },
    /** One raw request to a path under /api/v1. A string or a buffer is sent as it is. */
    async http(method: string, path: string, { token, body, headers }: RawRequest = {}) {
      const response = await fetch(`${url}/api/v1${path}`, {
        method,
        headers: {
          ...(token && { authorization: `Bearer ${token}` }),
          ...(body !== undefined && { 'content-type': 'application/json' }),
          ...headers,
        },
        body: typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body),
      });
      const text = await response.text();
      const json = response.headers.get('content-type')?.includes('json');
      return { status: response.status, headers: response.headers, text, body: json ? JSON.parse(text) : text };
    },
    closeClients: () => clients.forEach((open) => open.close()),
  };
}

interface RawRequest {
  token?: string | null;
  body?: unknown;
  headers?: Record<string, string>;
}
