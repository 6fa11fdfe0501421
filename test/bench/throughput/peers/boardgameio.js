// boardgame.io with its in-memory store.
const { canClaim, emptyBoard, gridTable } = require('./grid');
const { requirePeer } = require('./install');
const { announce, HOST, startPeer } = require('./peer-process');

async function serve() {
  const { INVALID_MOVE } = requirePeer('boardgame.io/core');
  const grid = {
    name: 'grid',
    setup: () => ({ board: emptyBoard() }),
    turn: { minMoves: 1, maxMoves: 1 },
    moves: {
      claim({ G, playerID }, cell) {
        if (!canClaim(G.board, cell, Number(playerID))) return INVALID_MOVE;
        G.board[cell] = Number(playerID);
      },
    },
  };
  // `port` is passed on to `listen`, and only its object form can name a host.
  const server = requirePeer('boardgame.io/server').Server({ games: [grid], origins: [] });
  announce((await server.run({ port: { host: HOST, port: 0 } })).appServer);
}

/** Speaks the socket protocol itself: the official client plays each move locally too, which slows the driver. */
async function connect(address, onSeen) {
  const lobby = async (path, body) => {
    const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
    return (await fetch(`http://${address}/games/grid/${path}`, request)).json();
  };
  const { matchID } = await lobby('create', { numPlayers: 2 });
  const players = [];
  for (const playerID of ['0', '1']) {
    const { playerCredentials: credentials } = await lobby(`${matchID}/join`, { playerID, playerName: playerID });
    const options = { transports: ['websocket'], forceNew: true, reconnection: false };
    const socket = requirePeer('socket.io-client').io(`ws://${address}/grid`, options);
    socket.emit('sync', matchID, playerID, credentials, 2);
    await new Promise((resolve, reject) => socket.once('sync', resolve).once('connect_error', reject));
    socket.on('update', (_, state) => onSeen(Number(playerID), state._stateID));
    players.push({ socket, playerID, credentials });
  }
  return {
    send(seat, cell, moves) {
      const { socket, playerID, credentials } = players[seat];
      const action = { type: 'MAKE_MOVE', payload: { type: 'claim', args: [cell], playerID, credentials } };
      socket.emit('update', action, moves, matchID, playerID);
    },
    close: () => players.forEach(({ socket }) => socket.close()),
  };
}

if (require.main === module) void serve();

module.exports = {
  start: (data) => startPeer(__filename, data),
  openTable: ({ address }, onMove) => gridTable((onSeen) => connect(address, onSeen), onMove),
};
