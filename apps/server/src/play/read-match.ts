import { revisionAfter } from '#game/append';
import { NO_SUCH_MATCH } from '#game/decide';
import type { Game } from '#game/game';
import { foldStep, type FoldedStep, type MatchState } from '#game/stream';
import { CodedError } from '../errors';
import { findMatch } from '../runtime/games';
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
  const { game, location } = findMatch(matchId);
  const steps: FoldedStep[] = [];
  let { revision } = location;
  reading: for await (const page of streamPages(store, location.stream, revision)) {
    for (const append of page) {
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
