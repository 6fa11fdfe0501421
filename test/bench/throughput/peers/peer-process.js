const { fork } = require('node:child_process');
const { once } = require('node:events');

const HOST = '127.0.0.1';

/** Runs a peer's file as a server process, which then calls `announce`. */
async function startPeer(file, data) {
  const child = fork(file, [data], {
    env: { ...process.env, NODE_ENV: 'production' },
    stdio: ['ignore', 'ignore', 2, 'ipc'],
  });
  const exited = once(child, 'exit');
  const reply = async () => {
    const [message] = await Promise.race([once(child, 'message'), exited]);
    if (typeof message !== 'object' || message === null) throw new Error(`${file} ended early.`);
    return message;
  };
  const { port } = await reply();
  return {
    address: `${HOST}:${port}`,
    cpuSeconds: async () => child.send('usage') && (await reply()).cpuSeconds,
    stop: () => child.kill('SIGKILL') && exited,
  };
}

function announce(httpServer) {
  process.on('disconnect', () => process.exit());
  process.on('message', () => {
    const { user, system } = process.cpuUsage();
    process.send({ cpuSeconds: (user + system) / 1e6 });
  });
  process.send({ port: httpServer.address().port });
}

module.exports = { HOST, startPeer, announce };
