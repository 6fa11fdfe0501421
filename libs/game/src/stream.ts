import type { PlayedStep } from './analysis';
import { splitSteps, type Append, type GameEvent, type RecordedEvent, type StepMark } from './append';
import type { Elsewhere, Game, GameTypes, Viewer } from './game';
import type { Look } from './simulation';

export interface MatchState<T extends GameTypes = GameTypes> {
  readonly id: string;
  readonly seq: number;
  readonly startedAt: number;
  readonly updatedAt: number;
  readonly state: T['match'];
}

/** The fold of a whole stream. Plain JSON, so it can be kept as a snapshot. */
export interface StreamState<T extends GameTypes = GameTypes> {
  /** Where the next append starts. */
  readonly revision: number;
  readonly at: number;
  readonly career: T['career'];
  /** In a career, the unfinished matches. Otherwise the stream's one match. */
  readonly open: Readonly<Record<string, MatchState<T>>>;
}

export function emptyStream<T extends GameTypes>(game: Game<T>): StreamState<T> {
  return { revision: 0, at: 0, career: game.career?.initial ?? null, open: {} };
}

export function schemaVersion<T extends GameTypes>(game: Game<T>, { type }: GameEvent): number | undefined {
  return (game.eventVersions as Record<string, number>)[type] ?? (game.namesEventsFreely ? 1 : undefined);
}

/** The event in today's schema. Every reader of stored game events goes through this. */
export function currentEvent<T extends GameTypes>(game: Game<T>, { event, version }: RecordedEvent): T['event'] {
  const latest = schemaVersion(game, event);
  if (version === latest) return event;
  if (latest === undefined || version > latest || !game.upcast) {
    throw new Error(`This version of Kibitz cannot read ${game.id}'s ${event.type} in schema ${version}.`);
  }
  let lifted: GameEvent = event;
  for (let from = version; from < latest; from++) lifted = game.upcast(lifted, from);
  return lifted;
}

/** A step of a match, and the match as that step left it. */
export type FoldedStep<T extends GameTypes = GameTypes> = PlayedStep<T> &
  MatchState<T> &
  Pick<StepMark, 'claimedAt' | 'experiment'>;

type Before<T extends GameTypes> = Pick<MatchState<T>, 'seq' | 'startedAt' | 'state'> | undefined;

/** The one fold of a match: play, replays and projections all take its steps through here. */
function foldMatch<T extends GameTypes>(
  game: Game<T>,
  id: string,
  before: Before<T>,
  events: readonly T['event'][],
  at: number,
  seq = before ? before.seq + 1 : 0,
): MatchState<T> {
  let state = before?.state;
  for (const event of events) state = state ? game.evolve(state, event, at) : game.begin(event, at);
  if (!state) throw new RangeError('A match begins with an event.');
  return { id, seq, startedAt: before?.startedAt ?? at, updatedAt: at, state };
}

/** A stream after one command's events, and each match that they moved on. Stored events bring their `seq`. */
export function foldEvents<T extends GameTypes>(
  game: Game<T>,
  stream: StreamState<T>,
  events: readonly (Elsewhere<T['event']> & { readonly seq?: number })[],
  { revision, at }: Pick<Append, 'revision' | 'at'>,
): { after: StreamState<T>; moved: MatchState<T>[] } {
  let { career, open } = stream;
  const moved: MatchState<T>[] = [];
  for (const { matchId, event, seq } of events) {
    if (game.career) career = game.career.evolve(career, event, at, matchId);
    if (matchId === null || moved.some(({ id }) => id === matchId)) continue;
    const own = events.filter((placed) => placed.matchId === matchId).map((placed) => placed.event);
    const match = foldMatch(game, matchId, open[matchId], own, at, seq);
    moved.push(match);
    open = keepOpen(game, open, match);
  }
  return { after: { revision: revision + events.length, at, career, open }, moved };
}

/** Finished matches leave a career, so that its state does not grow with its length. */
function keepOpen<T extends GameTypes>(
  game: Game<T>,
  open: StreamState<T>['open'],
  match: MatchState<T>,
): StreamState<T>['open'] {
  if (!game.career || game.status(match.state) !== 'finished') return { ...open, [match.id]: match };
  return Object.fromEntries(Object.entries(open).filter(([id]) => id !== match.id));
}

export function foldAppend<T extends GameTypes>(game: Game<T>, stream: StreamState<T>, append: Append): StreamState<T> {
  let after = stream;
  for (const part of splitSteps(append)) {
    const events = part.events.map((each) => ({
      matchId: each.step?.matchId ?? null,
      seq: each.step?.seq,
      event: currentEvent(game, each),
    }));
    after = foldEvents(game, after, events, part).after;
  }
  return after;
}

/** An append's events in one match, in today's schema. */
export function eventsIn<T extends GameTypes>(game: Game<T>, { events }: Append, matchId: string): T['event'][] {
  const own: T['event'][] = [];
  for (const recorded of events) if (recorded.step?.matchId === matchId) own.push(currentEvent(game, recorded));
  return own;
}

/** The step that one of `splitSteps`' parts adds to a match, or null when it leaves that match alone. */
export function foldStep<T extends GameTypes>(
  game: Game<T>,
  id: string,
  before: Before<T>,
  append: Append,
): FoldedStep<T> | null {
  const { at, actor } = append;
  const events = eventsIn(game, append, id);
  if (events.length === 0) return null;
  const { seq, startedAt, state } = foldMatch(game, id, before, events, at);
  const { claimedAt, experiment } = append.events.find(({ step }) => step?.matchId === id)?.step ?? {};
  return { id, seq, startedAt, updatedAt: at, state, at, actor, events, claimedAt, experiment };
}

export function movesOf<T extends GameTypes>(
  game: Game<T>,
  match: T['match'],
  playerId: string | null,
): readonly T['command'][] {
  return playerId === null ? [] : (game.moves?.(match, playerId) ?? []);
}

export function lookAt<T extends GameTypes>(game: Game<T>, match: T['match'], playerId: string): Look<T> {
  return { view: game.view(match, { playerId, designer: false }), moves: movesOf(game, match, playerId) };
}

export function showEvents<T extends GameTypes>(
  game: Game<T>,
  events: readonly T['event'][],
  viewer: Viewer,
): T['publicEvent'][] {
  return events.map((event) => game.show(event, viewer)).filter((shown) => shown !== null);
}
