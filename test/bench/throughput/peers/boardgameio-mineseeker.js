// Mine-Seeker in boardgame.io, with its in-memory store. Two sockets go on from match to match.
const { scatteredClicks } = require('../clicks');
const { openSeats, serveGame } = require('./boardgameio');
const { requirePeer } = require('./install');
const { play, startMatch } = require('./mineseeker');
const { startPeer } = require('./peer-process');

/** The first seat is red. Blue acts first, by joining. */
const seatToMove = ({ view }) => (view.turn === 'red' ? 0 : 1);

function serve() {
  const { INVALID_MOVE } = requirePeer('boardgame.io/core');
  const { original } = requirePeer('immer');
  const serverMove = (type) => ({
    client: false,
    // The rules change nothing in place, so they are spared Immer's proxies.
    move: ({ G, playerID }, { row, col }) => play(original(G), playerID, { type, row, col })?.match ?? INVALID_MOVE,
  });
  return serveGame({
    // Clients are sent the first state unfiltered, so the mines are laid by a move.
    setup: () => startMatch('0'),
    playerView: ({ G }) => ({ view: G.view }),
    disableUndo: true,
    turn: {
      order: { first: ({ G }) => seatToMove(G), next: ({ G }) => seatToMove(G) },
      endIf: ({ G, ctx }) => seatToMove(G) !== ctx.playOrderPos,
    },
    moves: { join: serverMove('join'), reveal: serverMove('reveal') },
    endIf: ({ G }) => G.view.winner ?? undefined,
  });
}

async function openTable({ address }, onMove) {
  let state, nextClick, onStep;
  const seats = openSeats(address, (_, updated) => {
    if (updated._stateID === state._stateID) return onStep();
    state = updated;
  });

  async function replaceMatch() {
    state = await seats.newMatch();
    await new Promise((resolve) => ((onStep = resolve), seats.send(1, 'join', {}, state._stateID)));
    onStep = onMove;
    nextClick = scatteredClicks((cell) => state.G.view.board[cell >> 4][cell & 15] !== '.');
  }

  function move() {
    if (state.ctx.gameover) return void replaceMatch().then(move);
    seats.send(seatToMove(state.G), 'reveal', nextClick(), state._stateID);
  }

  await replaceMatch();
  return { move, close: seats.close };
}

if (require.main === module) void serve();

module.exports = { start: (data) => startPeer(__filename, data), openTable };
