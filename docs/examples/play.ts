// Two players click the first covered cell until one of them has won. Usage: node play.js [URL]
import { KibitzClient } from 'kibitz/client';

const url = process.argv[2] ?? 'http://127.0.0.1:3000';
const players = { red: new KibitzClient({ url }), blue: new KibitzClient({ url }) };
await players.red.createPlayer({ name: 'Red' });
await players.blue.createPlayer({ name: 'Blue' });

const match = await players.red.start('mineseeker', { opponent: 'invite' });
const finished = new Promise<number>((resolve) => {
  players.red.watch(match.id, { after: 0, onStep: ({ seq, status }) => status === 'finished' && resolve(seq) });
});

let { view } = await players.blue.send(match, { type: 'join' });
while (view.turn) {
  const cell = view.board.join('').indexOf('.');
  ({ view } = await players[view.turn].send(match, { type: 'reveal', row: Math.floor(cell / 16), col: cell % 16 }));
}

console.log(`${view.winner} won after ${await finished} steps: ${url}/replay/?id=${match.id}`);
players.red.close();
players.blue.close();
