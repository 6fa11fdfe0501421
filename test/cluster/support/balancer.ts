import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

/** Sends each new connection to the next replica in turn, dead or alive: nothing is sticky. */
export async function startBalancer(replicas: { url: string }[]) {
  const sockets = new Set<Socket>();
  let turn = 0;
  const server = createServer((client) => {
    const { port } = new URL(replicas[turn++ % replicas.length].url);
    const replica = connect(Number(port), '127.0.0.1');
    for (const [from, to] of [
      [client, replica],
      [replica, client],
    ]) {
      sockets.add(from.setNoDelay());
      from.on('error', () => to.destroy()).on('close', () => sockets.delete(from));
      from.pipe(to);
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    stop() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
