// The least that a durable server can do: parse a move, commit it to SQLite, and then tell both players.
const { randomUUID } = require('node:crypto');
const { once } = require('node:events');
const { join } = require('node:path');
const { WebSocket, WebSocketServer } = require('ws');
const { gridTable } = require('./grid');
const { announce, HOST, startPeer } = require('./peer-process');

function serve(data) {
  const db = new (require('better-sqlite3'))(join(data, 'events.db'));
  db.pragma('journal_mode = WAL');
  db.pragma('synchronous = FULL');
  db.exec('CREATE TABLE events (position INTEGER PRIMARY KEY, stream, revision, data, UNIQUE (stream, revision))');
  const insert = db.prepare('INSERT INTO events (stream, revision, data) VALUES (?, ?, ?)');
  const commit = db.transaction((moves) =>
    moves.forEach(({ stream, revision, text }) => insert.run(stream, revision, text)),
  );
  const seats = new Map();
  const waiting = [];

  function flush() {
    const moves = waiting.splice(0);
    commit(moves);
    for (const { stream, text } of moves) for (const socket of seats.get(stream)) socket.send(text);
  }

  const server = new WebSocketServer({ host: HOST, port: 0 }, () => announce(server));
  server.on('connection', (socket, { url: stream }) => {
    seats.set(stream, [...(seats.get(stream) ?? []), socket]);
    socket.on('message', (bytes) => {
      const move = JSON.parse(bytes);
      const text = JSON.stringify({ ...move, at: Date.now() });
      if (waiting.push({ stream, revision: move.moves, text }) === 1) setImmediate(flush);
    });
  });
}

async function connect(address, onSeen) {
  const url = `ws://${address}/${randomUUID()}`;
  const sockets = [new WebSocket(url), new WebSocket(url)];
  await Promise.all(sockets.map((socket) => once(socket, 'open')));
  sockets.forEach((socket, seat) => socket.on('message', (bytes) => onSeen(seat, JSON.parse(bytes).moves + 1)));
  return {
    send: (seat, cell, moves) => sockets[seat].send(JSON.stringify({ cell, moves })),
    close: () => sockets.forEach((socket) => socket.terminate()),
  };
}

if (require.main === module) serve(process.argv[2]);

module.exports = {
  start: (data) => startPeer(__filename, data),
  openTable: ({ address }, onMove) => gridTable((onSeen) => connect(address, onSeen), onMove),
};
