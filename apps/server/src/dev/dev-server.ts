import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { DEV_CHANGES, DEV_PAGE } from '#protocol/dev';
import { cannotListen } from '../app/server';
import { lockDataFolder, urlOf } from '../runtime/data-folder';
import type { Settings } from '../settings/settings';
import { isOwnPage } from './dev.controller';
import { Notes } from './notes';
import { Session } from './session';
import { watchFiles } from './watch';

const RECONNECT_MS = 500;

/**
 * Holds the port while the app behind it is replaced at each save, so that a request waits and is never turned away.
 * It serves until the process ends: whatever was acknowledged is stored, and nobody needs a drain.
 */
export async function startDevServer(
  settings: Settings,
  config: string | undefined,
  print: (line: string) => void,
): Promise<{ url: string }> {
  const notes = new Notes(settings);
  const lock = lockDataFolder(settings);
  const pages = new Set<ServerResponse>();
  const session = new Session(settings, config, notes, print, () => pages.forEach(tell));

  const handOn = (event: string, ...given: unknown[]): void =>
    void session.app().then((app) => app.server.emit(event, ...given));
  const server = createServer((request, response) => {
    if (request.url === DEV_CHANGES) follow(request, response, pages);
    // The address that was printed leads to the page, and the dashboard's own links still lead home.
    else if (request.url === '/' && request.headers['sec-fetch-site'] !== 'same-origin')
      response.writeHead(302, { location: DEV_PAGE }).end();
    else handOn('request', request, response);
  }).on('upgrade', (request, socket, head) => {
    // Until the app has taken it, a reset would end the process.
    socket.on('error', () => undefined);
    handOn('upgrade', request, socket, head);
  });

  await once(server.listen(settings.port, settings.host), 'listening').catch((error: Error) => {
    throw cannotListen(settings, error);
  });
  // The listener keeps the lock from being collected, which would release it.
  server.on('close', () => lock.release());
  await session.reload();
  void watchFiles(session);

  const url = urlOf(settings.host, (server.address() as AddressInfo).port);
  lock.announce(url);
  return { url };
}

function follow(request: IncomingMessage, page: ServerResponse, pages: Set<ServerResponse>): void {
  if (!isOwnPage(request.headers)) return void page.writeHead(403).end();
  page.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' });
  pages.add(page.on('close', () => pages.delete(page)));
  tell(page);
}

function tell(page: ServerResponse): void {
  page.write(`retry: ${RECONNECT_MS}\ndata: changed\n\n`);
}
