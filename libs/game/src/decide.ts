import type { Append, RecordedEvent, StepMark } from './append';
import { fingerprintOf } from './fingerprint';
import type { Actor, Context, Decided, Elsewhere, Game, GameTypes } from './game';
import { accept, refuse, type Result } from './refusal';
import type { Seen } from './simulation';
import { eventsIn, foldEvents, schemaVersion, showEvents, type MatchState, type StreamState } from './stream';

/** A checked command, with what it is aimed at. */
export type AddressedCommand<T extends GameTypes = GameTypes> =
  | { readonly kind: 'start'; readonly matchId: string; readonly options: T['start'] }
  | { readonly kind: 'match'; readonly matchId: string; readonly command: T['command']; readonly seq?: number }
  | { readonly kind: 'career'; readonly command: T['careerCommand'] };

export interface Stamp extends Pick<Append, 'stream' | 'commandId' | 'digest'> {
  newEventId(): string;
  /** Whether each step is stored with its fingerprint. */
  readonly fingerprints?: boolean;
  /** Set when the context's rules are an arm's. */
  readonly experiment?: string;
}

export interface Decision<T extends GameTypes = GameTypes> {
  /** Null when the command was accepted and changed nothing. */
  readonly append: Append<T['event']> | null;
  readonly after: StreamState<T>;
  /** The match that the command was about, as it is afterwards; null for a career command. */
  readonly match: MatchState<T> | null;
  /** Set when `append` was stored before, by the same command. */
  readonly repeated?: true;
}

/** Decides one command against a stream's state, and gives what to append and the state after it. */
export function decide<T extends GameTypes>(
  game: Game<T>,
  stream: StreamState<T>,
  addressed: AddressedCommand<T>,
  context: Context<T>,
  stamp: Stamp,
): Result<Decision<T>> {
  const asked = askRules(game, stream, addressed, context);
  if (!asked.ok) return asked;
  const { matchId } = asked.value;
  const { revision } = stream;
  const at = Math.max(context.now, stream.at);

  const placed = asked.value.events.map((item) => ('type' in item ? { matchId, event: item } : item));
  const { after, moved } = foldEvents(game, stream, placed, { revision, at });
  const match = matchId === null ? null : (moved.find(({ id }) => id === matchId) ?? stream.open[matchId] ?? null);
  if (placed.length === 0) return accept({ append: null, after: stream, match });

  const marks = moved.map((each) => {
    const fingerprint = stamp.fingerprints ? fingerprintFor(game, each, placed) : undefined;
    return markOf(game, each, stream.open[each.id], fingerprint, each.seq === 0 ? stamp.experiment : undefined);
  });
  const events = placed.map(({ matchId: id, event }): RecordedEvent<T['event']> => ({
    id: stamp.newEventId(),
    version: schemaVersion(game, event) ?? 1,
    step: marks.find((mark) => mark.matchId === id) ?? null,
    event,
  }));
  const { commandId, digest } = stamp;
  const append = { stream: stamp.stream, revision, at, actor: context.actor.id, commandId, digest, events };
  return accept({ append, after, match });
}

function markOf<T extends GameTypes>(
  game: Game<T>,
  match: MatchState<T>,
  before: MatchState<T> | undefined,
  fingerprint: string | undefined,
  experiment: string | undefined,
): StepMark {
  const { id: matchId, seq, state } = match;
  const [status, dueAt] = [game.status(state), game.due?.(state)?.at ?? null];
  const awaitedBefore = before && game.seating?.awaits?.(before.state);
  const turnTo = game.seating?.awaits?.(state).filter((id) => !awaitedBefore?.includes(id));
  return { matchId, seq, status, dueAt, turnTo: turnTo?.length ? turnTo : undefined, fingerprint, experiment };
}

function fingerprintFor<T extends GameTypes>(
  game: Game<T>,
  { id, state }: MatchState<T>,
  placed: readonly Elsewhere<T['event']>[],
): string | undefined {
  const events = placed.filter(({ matchId }) => matchId === id).map(({ event }) => event);
  try {
    return fingerprintOf(game, state, events);
  } catch {
    // A fault in the spectator's view must not stop the players. The check finds it without a fingerprint.
    return undefined;
  }
}

export const NO_SUCH_MATCH = refuse('match-not-found', 'There is no match with this id. Check the link.', 'missing');

function askRules<T extends GameTypes>(
  game: Game<T>,
  { career, open }: StreamState<T>,
  addressed: AddressedCommand<T>,
  context: Context<T>,
): Result<{ matchId: string | null; events: Decided<T> }> {
  if (addressed.kind === 'start') {
    if (open[addressed.matchId]) return refuse('match-exists', 'This match has started already.');
    const started = game.start({ career, open }, addressed.options, context);
    if (!started.ok) return started;
    return accept({ matchId: started.value.resume ?? addressed.matchId, events: started.value.events });
  }
  if (addressed.kind === 'career') {
    if (!game.career) return refuse('unknown-command', `${game.title} has no commands outside a match.`, 'invalid');
    const decided = game.career.decide({ career, open }, addressed.command, context);
    return decided.ok ? accept({ matchId: null, events: decided.value }) : decided;
  }
  const { matchId, seq } = addressed;
  const match = open[matchId];
  if (!match) return NO_SUCH_MATCH;
  if (seq !== undefined && seq !== match.seq) {
    return refuse('stale-seq', 'The match has moved on meanwhile. Look at it again.');
  }
  const decided = game.decide({ career, open, matchId, match: match.state }, addressed.command, context);
  return decided.ok ? accept({ matchId, events: decided.value }) : decided;
}

/** What the player who sent a command sees of its match afterwards. */
export function seenAfter<T extends GameTypes>(
  game: Game<T>,
  { match, append }: Pick<Decision<T>, 'match' | 'append'>,
  actor: Actor,
): Result<Seen<T>> {
  if (!match) return NO_SUCH_MATCH;
  const viewer = { playerId: actor.id, designer: actor.kind === 'playtest' };
  const events = append ? eventsIn(game, append, match.id) : [];
  return accept({
    id: match.id,
    seq: match.seq,
    status: game.status(match.state),
    events: showEvents(game, events, viewer),
    view: game.view(match.state, viewer),
  });
}
