import { revisionAfter, splitSteps } from '#game/append';
import { NO_SUCH_MATCH } from '#game/decide';
import type { Game } from '#game/game';
import { locateReported, reportedStream, type ReportedLocation } from '#game/match-id';
import type { ReportedEvent } from '#game/reported';
import { foldStep, type FoldedStep, type MatchState } from '#game/stream';
import { CodedError } from '../errors';
import { findGame, findMatch } from '../runtime/games';
import type { EventStore } from '../store/event-store';
import { streamPages } from '../store/read';

export interface MatchHistory {
  readonly game: Game;
  readonly steps: readonly FoldedStep[];
  /** The match after the last of the steps. */
  readonly match: MatchState;
  /** Where the reading of the match's stream stopped. */
  readonly revision: number;
}

/** Folds a match from the log, to its end or to step `lastSeq`. */
export async function readMatch(store: EventStore, matchId: string, lastSeq = Infinity): Promise<MatchHistory> {
  const reported = locateReported(matchId);
  if (reported) return readReported(store, matchId, reported);
  const { game, location } = findMatch(matchId);
  const steps: FoldedStep[] = [];
  let { revision } = location;
  reading: for await (const page of streamPages(store, location.stream, revision)) {
    for (const append of page.flatMap(splitSteps)) {
      revision = revisionAfter(append);
      const step = foldStep(game, matchId, steps.at(-1), append);
      if (step) steps.push(step);
      // The id is genuine only if the very append that it points at starts it.
      if (steps.length === 0) break reading;
      if (step && (step.seq === lastSeq || (game.career && game.status(step.state) === 'finished'))) break reading;
    }
  }
  const match = steps.at(-1);
  if (!match) throw CodedError.from(NO_SUCH_MATCH);
  return { game, steps, match, revision };
}

/** A reported attempt is one event, and so one step. */
async function readReported(store: EventStore, id: string, place: ReportedLocation): Promise<MatchHistory> {
  const game = findGame(place.game);
  const [append] = game?.reported ? await store.readStream(reportedStream(game.id), place.revision, 1) : [];
  const event = append?.revision === place.revision && (append.events[place.index]?.event as ReportedEvent | undefined);
  if (!game || !append || !event || event.type !== 'AttemptReported') throw CodedError.from(NO_SUCH_MATCH);
  const at = event.time ?? append.at;
  const step = { id, seq: 0, startedAt: at, updatedAt: at, state: game.begin(event, at), at, actor: event.player };
  const match = { ...step, events: [event] };
  return { game, steps: [match], match, revision: revisionAfter(append) };
}
