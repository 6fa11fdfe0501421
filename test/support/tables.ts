import type { TableStart } from '#game/kit/table/shapes';
import type { KibitzClient } from '#protocol/index';
import type { OwnGame } from '#protocol/own-games';
import type { TestPlayer } from './api';

export type PlayerOf<Own extends OwnGame> = KibitzClient<Own> & { id: string };

/** New players whose clients know the types of `Own`. */
export function playersOf<Own extends OwnGame>(host: { player(): Promise<TestPlayer> }, count: number) {
  return Promise.all(Array.from({ length: count }, () => host.player() as Promise<unknown> as Promise<PlayerOf<Own>>));
}

/** The first player opens a table for them all, unless `seats` says more, and the others sit down in order. */
export async function seatAll<G extends string>([host, ...others]: readonly any[], game: G, options: TableStart = {}) {
  const { id } = await host.start(game, { seats: others.length + 1, ...options });
  for (const other of others) await other.send({ id, game }, { type: 'join' });
  return { id: id as string, game };
}
