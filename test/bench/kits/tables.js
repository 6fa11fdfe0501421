// Tables of kits' games, which play as Mine-Seeker's do: two sockets watch, and a move counts once both have it.
const { openSeat } = require('../throughput/kibitz');
const { claimedCell } = require('../throughput/peers/grid');

const pairOfColumns = (a, b) => [a, b, a, b, a, b, b, a, b, a, b, a];
/** It fills the rack and ends in a draw. */
const COLUMNS = [...pairOfColumns(0, 1), ...pairOfColumns(2, 3), ...pairOfColumns(4, 5), 6, 6, 6, 6, 6, 6];
/** About as many as a match of Mine-Seeker has. */
const STEPS_PER_ATTEMPT = 100;
/** The game never ends, so a table leaves it at a kit's limit. */
const CLAIMS = 5000;

async function beginTable(game, [host, guest]) {
  const { id: matchId } = await host.ask('start', { options: { game } });
  await guest.ask('command', { matchId, command: { commandId: 'join', type: 'join' } });
  return matchId;
}

const SCRIPTS = {
  fourinarow: {
    moves: COLUMNS.map((column, index) => [index % 2, { type: 'drop', column }]),
    begin: (seats) => beginTable('fourinarow', seats),
  },
  grid: {
    moves: Array.from({ length: CLAIMS }, (_, index) => [index % 2, { type: 'claim', cell: claimedCell(index) }]),
    begin: (seats) => beginTable('grid', seats),
  },
  sokoban: {
    moves: Array.from({ length: STEPS_PER_ATTEMPT }, (_, index) => [
      0,
      { type: 'step', direction: index % 2 ? 'left' : 'right' },
    ]),
    begin: async ([player]) => (await player.ask('start', { options: { game: 'sokoban', level: '01' } })).id,
  },
};

async function openKitTable(game, server, onMove) {
  const { moves, begin } = SCRIPTS[game];
  let match;
  const onStep = ({ events: [event] }) => event?.type === 'MoveMade' && ++match.seen % 2 === 0 && onMove();
  const seats = [await openSeat(server, onStep), await openSeat(server, onStep)];
  const both = (event, data) => seats.map(({ ask }) => ask(event, data));

  async function replaceMatch() {
    const matchId = await begin(seats);
    await Promise.all([...(match ? both('unwatch', { matchId: match.matchId }) : []), ...both('watch', { matchId })]);
    match = { matchId, made: 0, seen: 0 };
  }

  function move() {
    if (match.made === moves.length) return void replaceMatch().then(move);
    const [seat, input] = moves[match.made++];
    const data = {
      matchId: match.matchId,
      command: { commandId: `${match.matchId.slice(-6)}${match.made}`, ...input },
      brief: true,
    };
    seats[seat].socket.send(JSON.stringify({ event: 'command', data }));
  }

  await replaceMatch();
  return { move, close: () => seats.forEach(({ socket }) => socket.terminate()) };
}

module.exports = { openKitTable };
