// Two players of four in a row take their first legal move until one has won. Usage: node client.js [URL]
import { KibitzClient, KibitzError } from 'kibitz/client';
import type game from '../../examples/duel/game.js';

const url = process.argv[2] ?? 'http://127.0.0.1:3000';

const ada = new KibitzClient<typeof game>({ url });
const bob = new KibitzClient<typeof game>({ url });
await ada.createPlayer({ name: 'Ada' });
await bob.createPlayer({ name: 'Bob' });

const match = await ada.start('fourinarow', { opponent: 'invite' });
await bob.send(match, { type: 'join' });

try {
  await bob.send(match, { type: 'drop', column: 3 });
} catch (error) {
  if (error instanceof KibitzError && error.code === 'not-your-turn') console.log(error.message);
  else throw error;
}

function play(client: KibitzClient<typeof game>): Promise<void> {
  return new Promise((resolve, reject) => {
    client.watch(match, {
      onView({ status, moves: [move] }) {
        if (status === 'finished') resolve();
        else if (move) client.send(match, move).catch(reject);
      },
      onError: reject,
    });
  });
}
await Promise.all([play(ada), play(bob)]);

const { players, winnerId, steps } = await ada.replay(match);
const winner = players.find(({ id }) => id === winnerId);
console.log(`${winner?.name} won with ${steps.at(-1)?.view.state?.line.length} in a row, in ${steps.length} steps.`);
ada.close();
bob.close();
