import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

export type Address = Awaited<ReturnType<typeof startAddress>>;

/** A database's address, which a failover moves: a TCP proxy on loopback. */
export async function startAddress(target: { port: number } | null) {
  const clients = new Set<Socket>();
  const links = new Map<Socket, Socket>();
  const proxy = createServer({ allowHalfOpen: true, noDelay: true }, (client) => {
    clients.add(client.on('error', () => {}));
    if (!target) return;
    const server = connect({ port: target.port, host: '127.0.0.1', noDelay: true });
    links.set(client, server);
    server.on('error', () => client.destroy());
    client.on('close', () => server.destroy());
    client.pipe(server).pipe(client);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const { port } = proxy.address() as AddressInfo;

  /** Clients get no answer, no end and no reset: the open ones for ever, and new ones until `leadTo`. */
  function fallSilent() {
    target = null;
    for (const [client, server] of links) {
      client.unpipe(server);
      server.unpipe(client).destroy();
    }
    links.clear();
  }

  return {
    /** The same URL, at this address. */
    of: (url: string) => Object.assign(new URL(url), { port }).href,
    fallSilent,
    /** For new connections only. */
    leadTo: (server: { port: number }) => void (target = server),
    stop() {
      fallSilent();
      proxy.close();
      for (const client of clients) client.destroy();
    },
  };
}
