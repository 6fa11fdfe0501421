import type { Append } from '#game/append';
import type { Game, Viewer } from '#game/game';
import { currentEvent, showEvents } from '#game/stream';
import { isoTime } from '#game/time';
import type { TimelineEntry } from '#protocol/profiles';
import { readMatch } from '../play/read-match';
import type { EventStore } from '../store/event-store';

/** A first guess at how far back a page reaches. */
const EVENTS_PER_COMMAND = 3;

export function timelineEntry(game: Game, { at, events }: Append, viewer: Viewer): TimelineEntry {
  const current = events.map((recorded) => currentEvent(game, recorded));
  const matchId = events.findLast(({ step }) => step)?.step?.matchId ?? null;
  return { at: isoTime(at), matchId, events: showEvents(game, current, viewer) };
}

/** Without the entries of matches that the viewer could not open, since those would give answers away. */
export async function openTo(
  viewer: Viewer,
  store: EventStore,
  game: Game,
  entries: TimelineEntry[],
  now: number,
): Promise<TimelineEntry[]> {
  if (viewer.designer || !game.refuseViewer) return entries;
  const closed = new Set<string | null>();
  for (const id of new Set(entries.flatMap(({ matchId }) => matchId ?? []))) {
    if (game.refuseViewer((await readMatch(store, id)).match.state, viewer, now)) closed.add(id);
  }
  return entries.filter(({ matchId }) => !closed.has(matchId));
}

/**
 * Up to `limit` appends of a career that start before revision `end`, the newest first. They come from the log itself,
 * so that a support answer never rests on a read model.
 */
export async function appendsBefore(store: EventStore, stream: string, end: number, limit: number): Promise<Append[]> {
  // Streams read forwards only, so reach further back until the page is full.
  for (let reach = limit * EVENTS_PER_COMMAND; ; reach *= 2) {
    const from = Math.max(0, end - reach);
    const appends = (await store.readStream(stream, from, reach)).filter(({ revision }) => revision < end);
    if (appends.length >= limit || from === 0) return appends.slice(-limit).reverse();
  }
}
