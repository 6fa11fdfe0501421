import { revisionAfter, stepsOf, type RecordedEvent } from '#game/append';
import type { Decision } from '#game/decide';
import { accept, refuse, type Result } from '#game/refusal';
import { emptyStream, foldAppend, type StreamState } from '#game/stream';
import type { EventStore } from '../store/event-store';
import { streamPages } from '../store/read';
import type { Command } from './command';
import { readMatch } from './read-match';

const REUSED = refuse('command-id-reused', 'This commandId was used for another command. Give each command its own.');

/**
 * What a command that is sent again was told the first time, worked out afresh from the log.
 * Null for a start that only resumed a match: the log does not say which, and resuming again is harmless.
 */
export async function firstDecision(
  store: EventStore,
  command: Command,
  current: StreamState,
  revision: number,
): Promise<Result<Decision> | null> {
  const [append] = await store.readStream(command.stream, revision, 1);
  if (!append) throw new Error(`${command.stream} has lost its append at revision ${revision}.`);
  if (append.digest !== command.digest) return REUSED;

  const addressed = command.addressed(current);
  if (addressed.kind === 'career') {
    const end = revisionAfter(append);
    return accept({
      append,
      after: end === current.revision ? current : await foldTo(store, command, end),
      match: null,
      repeated: true,
    });
  }

  // A start may also close an older match.
  const { matchId } = addressed.kind === 'match' ? addressed : (append.events.find(isStart)?.step ?? {});
  const step = stepsOf(append).find((mark) => mark.matchId === matchId);
  if (!step) return null;
  const { match } = await readMatch(store, step.matchId, step.seq);
  return accept({ append, after: current, match, repeated: true });
}

function isStart({ step }: RecordedEvent): boolean {
  return step?.seq === 0;
}

async function foldTo(store: EventStore, { game, stream }: Command, revision: number): Promise<StreamState> {
  let state = emptyStream(game);
  for await (const page of streamPages(store, stream)) {
    for (const append of page) {
      if (append.revision >= revision) return state;
      state = foldAppend(game, state, append);
    }
  }
  return state;
}
