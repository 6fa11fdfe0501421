// Mine-Seeker in Colyseus, in memory, with a patch after every move. A room keeps its two sockets from match to match.
const { scatteredClicks } = require('../clicks');
const { joinRoom, serveRoom } = require('./colyseus');
const { requirePeer } = require('./install');
const { play, startMatch } = require('./mineseeker');
const { startPeer } = require('./peer-process');

function serve() {
  const { Room } = requirePeer('@colyseus/core');
  const { schema } = requirePeer('@colyseus/schema');
  const Seat = schema({
    playerId: 'string',
    mines: 'uint8',
    bombs: 'uint8',
    bonusPoints: 'number',
    blindHits: 'uint8',
    edgeMines: 'uint8',
    endgameMines: 'uint8',
    safeCellBonus: 'number',
    chainCurrent: 'uint8',
    chainBest: 'uint8',
    biggestReveal: 'uint8',
  });
  const LastMove = schema({ side: 'string', row: 'uint8', col: 'uint8', bomb: 'boolean' });
  const View = schema({
    steps: 'uint32',
    board: ['string'],
    turn: 'string',
    winner: 'string',
    red: Seat,
    blue: Seat,
    lastMove: LastMove,
  });

  class MineSeekerRoom extends Room {
    maxClients = 2;
    /** Outside `state`, so that no client gets the mines. */
    match = null;

    onCreate() {
      this.state = new View({ steps: 0, board: [], red: new Seat(), blue: new Seat(), lastMove: new LastMove() });
      this.patchRate = null;
      this.onMessage('start', ({ sessionId }) => this.match?.view.turn || this.show(startMatch(sessionId)));
      this.onMessage('join', (client) => this.command(client, { type: 'join' }));
      this.onMessage('reveal', (client, { row, col }) => this.command(client, { type: 'reveal', row, col }));
    }

    command({ sessionId }, command) {
      const played = this.match && play(this.match, sessionId, command);
      if (played) this.show(played.match);
    }

    /** Touches only the parts of the state that the rules replaced. */
    show(match) {
      const [{ state }, before, { board, seats, turn, winner, lastMove }] = [this, this.match?.view, match.view];
      this.match = match;
      board.forEach((line, row) => line === before?.board[row] || (state.board[row] = line));
      if (seats.red !== before?.seats.red) state.red.assign(seats.red);
      if (seats.blue !== before?.seats.blue) state.blue.assign(seats.blue);
      state.lastMove.assign(lastMove ?? { side: '' });
      state.turn = turn ?? '';
      state.winner = winner ?? '';
      state.steps += 1;
      this.broadcastPatch();
    }
  }

  return serveRoom(MineSeekerRoom);
}

async function openTable({ address }, onMove) {
  const [red, blue] = await joinRoom(address);
  const rooms = { red, blue };
  let onStep, nextClick;
  for (const room of [red, blue]) room.onStateChange(() => red.state.steps === blue.state.steps && onStep());
  const ask = (room, type) => new Promise((resolve) => ((onStep = resolve), room.send(type)));

  async function replaceMatch() {
    await ask(red, 'start');
    await ask(blue, 'join');
    nextClick = scatteredClicks((cell) => red.state.board[cell >> 4][cell & 15] !== '.');
    onStep = onMove;
  }

  function move() {
    if (red.state.winner) return void replaceMatch().then(move);
    rooms[red.state.turn].send('reveal', nextClick());
  }

  await replaceMatch();
  return { move, close: () => [red, blue].forEach(({ connection }) => connection.close()) };
}

if (require.main === module) void serve();

module.exports = { start: (data) => startPeer(__filename, data), openTable };
