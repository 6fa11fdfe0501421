import { Injectable } from '@nestjs/common';
import type { Append } from '#game/append';
import type { Game, Viewer } from '#game/game';
import { careerStream } from '#game/match-id';
import { currentEvent, showEvents } from '#game/stream';
import { isoTime } from '#game/time';
import type { TimelineEntry } from '#protocol/profiles';
import { Streams } from '../play/streams';
import { EventStore } from '../store/event-store';

/** A first guess at how far back a page reaches. */
const EVENTS_PER_COMMAND = 3;

export function timelineEntry(game: Game, { at, events }: Append, viewer: Viewer): TimelineEntry {
  const current = events.map((recorded) => currentEvent(game, recorded));
  const matchId = events.findLast(({ step }) => step)?.step?.matchId ?? null;
  return { at: isoTime(at), matchId, events: showEvents(game, current, viewer) };
}

/** Reads a career from the log itself, so that a support answer never rests on a read model. */
@Injectable()
export class Timeline {
  constructor(
    private readonly store: EventStore,
    private readonly streams: Streams,
  ) {}

  /** Up to `limit` appends that start before revision `before`, the newest first. */
  async page(game: Game, playerId: string, before: number | null, limit: number): Promise<Append[]> {
    const stream = careerStream(game.id, playerId);
    const end = Math.min(before ?? Infinity, (await this.streams.read(game, stream)).revision);
    // Streams read forwards only, so reach further back until the page is full.
    for (let reach = limit * EVENTS_PER_COMMAND; ; reach *= 2) {
      const from = Math.max(0, end - reach);
      const appends = (await this.store.readStream(stream, from, reach)).filter(({ revision }) => revision < end);
      if (appends.length >= limit || from === 0) return appends.slice(-limit).reverse();
    }
  }
}
