// boardgame.io with its in-memory store.
const { canClaim, emptyBoard, gridTable } = require('./grid');
const { requirePeer } = require('./install');
const { announce, HOST, startPeer } = require('./peer-process');

async function serveGame(game) {
  const server = requirePeer('boardgame.io/server').Server({ games: [{ name: 'game', ...game }], origins: [] });
  // `port` is passed on to `listen`, and only its object form can name a host.
  announce((await server.run({ port: { host: HOST, port: 0 } })).appServer);
}

/** Speaks the socket protocol itself: the official client plays each move locally too, which slows the driver. */
function openSeats(address, onUpdate) {
  const lobby = async (path, body) => {
    const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
    return (await fetch(`http://${address}/games/game/${path}`, request)).json();
  };
  const players = ['0', '1'].map((playerID, seat) => {
    const options = { transports: ['websocket'], forceNew: true, reconnection: false };
    const socket = requirePeer('socket.io-client').io(`ws://${address}/game`, options);
    socket.on('update', (_, state) => onUpdate(seat, state));
    socket.on('connect_error', (error) => {
      throw error;
    });
    return { socket, playerID, credentials: null };
  });
  let matchID;
  return {
    /** Gives its first state. */
    async newMatch() {
      ({ matchID } = await lobby('create', { numPlayers: 2 }));
      let state;
      for (const player of players) {
        const { socket, playerID } = player;
        player.credentials = (await lobby(`${matchID}/join`, { playerID, playerName: playerID })).playerCredentials;
        socket.emit('sync', matchID, playerID, player.credentials, 2);
        state = await new Promise((resolve) => socket.once('sync', (_, synced) => resolve(synced.state)));
      }
      return state;
    },
    send(seat, type, input, stateID) {
      const { socket, playerID, credentials } = players[seat];
      const action = { type: 'MAKE_MOVE', payload: { type, args: [input], playerID, credentials } };
      socket.emit('update', action, stateID, matchID, playerID);
    },
    close: () => players.forEach(({ socket }) => socket.close()),
  };
}

function serve() {
  const { INVALID_MOVE } = requirePeer('boardgame.io/core');
  return serveGame({
    setup: () => ({ board: emptyBoard() }),
    turn: { minMoves: 1, maxMoves: 1 },
    moves: {
      claim({ G, playerID }, cell) {
        if (!canClaim(G.board, cell, Number(playerID))) return INVALID_MOVE;
        G.board[cell] = Number(playerID);
      },
    },
  });
}

async function connect(address, onSeen) {
  const seats = openSeats(address, (seat, state) => onSeen(seat, state._stateID));
  await seats.newMatch();
  return { send: (seat, cell, moves) => seats.send(seat, 'claim', cell, moves), close: seats.close };
}

if (require.main === module) void serve();

module.exports = {
  start: (data) => startPeer(__filename, data),
  openTable: ({ address }, onMove) => gridTable((onSeen) => connect(address, onSeen), onMove),
  serveGame,
  openSeats,
};
