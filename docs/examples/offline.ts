// Queues an attempt at Collapse Logic, as a device would after playing it alone. Usage: node offline.js [URL]
import { getLevel, KibitzClient, type QueueStorage } from 'kibitz/client';

const client = new KibitzClient({ url: process.argv[2] ?? 'http://127.0.0.1:3000' });
const { player } = await client.createPlayer();
const level = await client.call(getLevel, { params: { game: 'collapse', id: 'w1_01' } });
const { board, rulesVersion } = level as { board: string; rulesVersion: number };

// In a browser, use localStorage.
const items = new Map<string, string>();
const storage: QueueStorage = {
  getItem: (key) => items.get(key) ?? null,
  setItem: (key, value) => items.set(key, value),
  removeItem: (key) => items.delete(key),
};

const startedAt = Date.now();
const moves = [{ type: 'push', x: 1, y: 1, direction: 'right', at: Date.now() }] as const;

const queue = client.offlineQueue({
  playerId: player.id,
  storage,
  onStored: (match) => console.log(`${match.level}: ${match.outcome}.`),
  onRefused: (error, { level }) => console.log(`${level}: ${error.message}`),
});
queue.add('collapse', { level: 'w1_01', board, rulesVersion, startedAt, moves });

await queue.flush();
client.close();
