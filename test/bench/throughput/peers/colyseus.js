// Colyseus, in memory, sending a patch after every move and not on its 50 ms timer.
const { canClaim, emptyBoard, gridTable } = require('./grid');
const { requirePeer } = require('./install');
const { announce, HOST, startPeer } = require('./peer-process');

async function serveRoom(GameRoom) {
  const transport = new (requirePeer('@colyseus/ws-transport').WebSocketTransport)();
  const server = new (requirePeer('@colyseus/core').Server)({ transport, greet: false });
  server.define('game', GameRoom);
  await server.listen(0, HOST);
  announce(transport.server);
}

/** The two ends of a new room. */
async function joinRoom(address) {
  const client = new (requirePeer('colyseus.js').Client)(`ws://${address}`);
  const ready = (room) => new Promise((resolve) => room.onStateChange.once(() => resolve(room)));
  const host = await ready(await client.create('game'));
  return [host, await ready(await client.joinById(host.roomId))];
}

function serve() {
  const { Room } = requirePeer('@colyseus/core');
  const GridState = requirePeer('@colyseus/schema').schema({ board: ['uint8'], moves: 'uint32' });

  class GridRoom extends Room {
    maxClients = 2;
    seats = [];

    onCreate() {
      this.state = new GridState({ board: emptyBoard(), moves: 0 });
      this.patchRate = null;
      this.onMessage('claim', ({ sessionId }, cell) => {
        const { state } = this;
        const seat = this.seats.indexOf(sessionId);
        if (seat !== state.moves % 2 || !canClaim(state.board, cell, seat)) return;
        state.board[cell] = seat;
        state.moves += 1;
        this.broadcastPatch();
      });
    }

    onJoin({ sessionId }) {
      this.seats.push(sessionId);
    }
  }

  return serveRoom(GridRoom);
}

async function connect(address, onSeen) {
  const rooms = await joinRoom(address);
  rooms.forEach((room, seat) => room.onStateChange(({ moves }) => onSeen(seat, moves)));
  return {
    send: (seat, cell) => rooms[seat].send('claim', cell),
    close: () => rooms.forEach(({ connection }) => connection.close()),
  };
}

if (require.main === module) void serve();

module.exports = {
  start: (data) => startPeer(__filename, data),
  openTable: ({ address }, onMove) => gridTable((onSeen) => connect(address, onSeen), onMove),
  serveRoom,
  joinRoom,
};
