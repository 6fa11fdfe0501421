// As `colyseus-mineseeker.js`, but the room has no synchronised state and broadcasts each move's events, as Kibitz does.
const { EventFollower } = require('../clicks');
const { serveRoom } = require('./colyseus');
const { requirePeer } = require('./install');
const { play, startMatch } = require('./mineseeker');
const { startPeer } = require('./peer-process');

function serve() {
  class MineSeekerRoom extends requirePeer('@colyseus/core').Room {
    maxClients = 2;
    match = null;

    onCreate() {
      this.patchRate = null;
      this.onMessage('start', ({ sessionId }) => {
        if (this.match?.view.turn) return;
        this.match = startMatch(sessionId);
        this.broadcast('view', this.match.view);
      });
      this.onMessage('join', (client) => {
        if (this.play(client, { type: 'join' })) this.broadcast('view', this.match.view);
      });
      this.onMessage('reveal', (client, { row, col }) => {
        const events = this.play(client, { type: 'reveal', row, col });
        if (events) this.broadcast('events', events);
      });
    }

    play({ sessionId }, command) {
      const played = this.match && play(this.match, sessionId, command);
      if (played) this.match = played.match;
      return played?.events;
    }
  }

  return serveRoom(MineSeekerRoom);
}

async function openTable({ address }, onMove) {
  const client = new (requirePeer('colyseus.js').Client)(`ws://${address}`);
  const red = await client.create('game');
  const blue = await client.joinById(red.roomId);
  const rooms = { red, blue };
  let match, onView;
  let seen = 0;
  const onceBothHave = (listener) => (message) => ++seen % 2 === 0 && listener(message);
  for (const room of [red, blue]) {
    room.onMessage(
      'view',
      onceBothHave((view) => onView(view)),
    );
    room.onMessage(
      'events',
      onceBothHave((events) => (match.follow(events), onMove())),
    );
  }
  const ask = (room, type) => new Promise((resolve) => ((onView = resolve), room.send(type)));

  async function replaceMatch() {
    await ask(red, 'start');
    match = new EventFollower((await ask(blue, 'join')).turn);
  }

  function move() {
    if (match.over) return void replaceMatch().then(move);
    rooms[match.turn].send('reveal', match.nextClick());
  }

  await replaceMatch();
  return { move, close: () => [red, blue].forEach(({ connection }) => connection.close()) };
}

if (require.main === module) void serve();

module.exports = { start: (data) => startPeer(__filename, data), openTable };
