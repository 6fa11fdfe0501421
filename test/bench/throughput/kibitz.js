// Drives the built `kibitz serve`, with only its rate limits off, through whole Mine-Seeker matches.
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const { readFileSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { WebSocket } = require('ws');
const { EventFollower } = require('./clicks');

const DESIGNER_TOKEN = 'designer-token-for-benchmarks';

const BIN = join(__dirname, '../../../bin/kibitz.js');

/** `games` are the entries of a configuration. Without them it hosts the bundled games. */
async function start(data, bin = BIN, games = undefined, settings = {}) {
  const program = [...(process.env.BENCH_NODE_FLAGS?.split(' ') ?? []), bin];
  const env = {
    PATH: process.env.PATH,
    KIBITZ_RATE_LIMITS: 'off',
    KIBITZ_DESIGNER_TOKEN: DESIGNER_TOKEN,
    KIBITZ_LOG_LEVEL: 'warn',
    ...settings,
  };
  if (games) {
    env.KIBITZ_CONFIG = join(data, 'kibitz.config.json');
    writeFileSync(env.KIBITZ_CONFIG, JSON.stringify({ games }));
  }
  const child = spawn(process.execPath, [...program, 'serve', '--port', '0', '--data', data], {
    env,
    stdio: ['ignore', 'pipe', 2],
  });
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);
  const exited = once(child, 'exit').then(() => process.off('exit', kill));
  const [line] = await Promise.race([once(child.stdout, 'data'), exited.then(() => ['The server did not start.'])]);
  const url = /listening on (\S+)/.exec(line)?.[1];
  if (!url) throw new Error(String(line));

  const api = async (path, options = {}) => {
    const response = await fetch(`${url}/api/v1${path}`, {
      headers: { authorization: `Bearer ${DESIGNER_TOKEN}` },
      ...options,
    });
    if (!response.ok) throw new Error(`${path} answered ${await response.text()}`);
    return response.json();
  };
  const metric = async (name) =>
    Number(new RegExp(`^${name} (.+)`, 'm').exec(await (await fetch(`${url}/metrics`)).text())[1]);
  return {
    url,
    designerToken: DESIGNER_TOKEN,
    api,
    metric,
    /** Linux keeps the peak. Elsewhere this is what is resident now. */
    async peakMegabytes() {
      if (process.platform !== 'linux') return (await metric('process_resident_memory_bytes')) / 1e6;
      return (Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))[1]) * 1024) / 1e6;
    },
    cpuSeconds: () => metric('process_cpu_seconds_total'),
    /** A query waits for the read models, and says when it gave up. No one has playtested, so it reads nothing. */
    async caughtUp() {
      while ((await api('/analytics/mineseeker/bonuses?population=playtest')).behind);
    },
    stop: () => child.kill() && exited,
  };
}

async function openSeat({ url, api }, onStep) {
  const { token } = await api('/players', { method: 'POST' });
  const socket = new WebSocket(`${url.replace('http', 'ws')}/api/v1/ws`);
  const waiting = new Map();
  let lastId = 0;
  socket.on('message', (bytes) => {
    const { event, data } = JSON.parse(bytes);
    if (event === 'step') return onStep(data);
    if (data.error) throw new Error(`${data.error.code}: ${data.error.detail}`);
    if (event === 'answer' && waiting.size > 0) waiting.get(data.id)?.(data.result);
  });
  await once(socket, 'open');
  const ask = (event, data) => {
    const id = ++lastId;
    socket.send(JSON.stringify({ event, data: { id, ...data } }));
    return new Promise((resolve) => waiting.set(id, resolve)).finally(() => waiting.delete(id));
  };
  await ask('auth', { token });
  return { socket, ask };
}

/** Two players who click covered cells in a scattered order. `onMove` is called once both have seen a move. */
async function openTable(server, onMove) {
  let matchId, match, seenOnce;
  const onStep = ({ seq, events }) => {
    if (seenOnce !== seq) return void (seenOnce = seq);
    match.follow(events);
    onMove();
  };
  const seats = { red: await openSeat(server, onStep), blue: await openSeat(server, onStep) };

  async function replaceMatch() {
    const { id } = await seats.red.ask('start', { options: { game: 'mineseeker' } });
    const { view } = await seats.blue.ask('command', { matchId: id, command: { commandId: 'join', type: 'join' } });
    const both = (event, data) => Object.values(seats).map(({ ask }) => ask(event, data));
    await Promise.all([...(matchId ? both('unwatch', { matchId }) : []), ...both('watch', { matchId: id })]);
    [matchId, match] = [id, new EventFollower(view.turn)];
  }

  function move() {
    if (match.over) return void replaceMatch().then(move);
    const { row, col } = match.nextClick();
    const command = { commandId: `c${row * 16 + col}`, type: 'reveal', row, col };
    seats[match.turn].socket.send(JSON.stringify({ event: 'command', data: { matchId, command, brief: true } }));
  }

  await replaceMatch();
  return {
    move,
    matchId: () => matchId,
    close: () => Object.values(seats).forEach(({ socket }) => socket.terminate()),
  };
}

module.exports = { BIN, DESIGNER_TOKEN, start, openSeat, openTable };
