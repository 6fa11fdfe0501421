import type { PlayedStep } from './analysis';
import { revisionAfter, type Append, type GameEvent, type RecordedEvent } from './append';
import type { Game, GameTypes, Viewer } from './game';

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

/** The event in today's schema. Every reader of stored game events goes through this. */
export function currentEvent<T extends GameTypes>(game: Game<T>, { event, version }: RecordedEvent): T['event'] {
  const latest: number | undefined = (game.eventVersions as Record<string, number>)[event.type];
  if (version === latest) return event;
  if (latest === undefined || version > latest || !game.upcast) {
    throw new Error(`This version of Kibitz cannot read ${game.id}'s ${event.type} in schema ${version}.`);
  }
  let lifted: GameEvent = event;
  for (let from = version; from < latest; from++) lifted = game.upcast(lifted, from);
  return lifted;
}

export function evolveMatch<T extends GameTypes>(
  game: Game<T>,
  match: MatchState<T> | undefined,
  event: T['event'],
  { matchId, seq }: { matchId: string; seq: number },
  at: number,
): MatchState<T> {
  const state = match ? game.evolve(match.state, event, at) : game.begin(event, at);
  return { id: matchId, seq, startedAt: match?.startedAt ?? at, updatedAt: at, state };
}

/** Finished matches leave a career, so that its state does not grow with its length. */
export function keepOpen<T extends GameTypes>(
  game: Game<T>,
  open: StreamState<T>['open'],
  touched: Iterable<MatchState<T>>,
): StreamState<T>['open'] {
  let next = open;
  for (const match of touched) {
    if (!game.career) {
      // With no prototype it is a hash table. As a literal it would make V8 build a class for each match's id.
      const only = Object.create(null) as Record<string, MatchState<T>>;
      only[match.id] = match;
      next = only;
    } else if (game.status(match.state) === 'finished') {
      next = Object.fromEntries(Object.entries(next).filter(([id]) => id !== match.id));
    } else {
      next = { ...next, [match.id]: match };
    }
  }
  return next;
}

export function foldAppend<T extends GameTypes>(game: Game<T>, stream: StreamState<T>, append: Append): StreamState<T> {
  const touched = new Map<string, MatchState<T>>();
  let { career } = stream;
  for (const recorded of append.events) {
    const { step } = recorded;
    const event = currentEvent(game, recorded);
    if (game.career) career = game.career.evolve(career, event, append.at, step?.matchId ?? null);
    if (!step) continue;
    const before = touched.get(step.matchId) ?? stream.open[step.matchId];
    touched.set(step.matchId, evolveMatch(game, before, event, step, append.at));
  }
  return {
    revision: revisionAfter(append),
    at: append.at,
    career,
    open: keepOpen(game, stream.open, touched.values()),
  };
}

/** The step that an append adds to one match, or null when it leaves that match alone. */
export function playStep<T extends GameTypes>(
  game: Game<T>,
  matchId: string,
  previous: PlayedStep<T> | undefined,
  append: Append,
): PlayedStep<T> | null {
  const { at, actor } = append;
  const events: T['event'][] = [];
  let state = previous?.state;
  for (const recorded of append.events) {
    if (recorded.step?.matchId !== matchId) continue;
    const event = currentEvent(game, recorded);
    state = state ? game.evolve(state, event, at) : game.begin(event, at);
    events.push(event);
  }
  if (!state || events.length === 0) return null;
  return { seq: previous ? previous.seq + 1 : 0, at, actor, events, state };
}

export function showEvents<T extends GameTypes>(
  game: Game<T>,
  events: readonly T['event'][],
  viewer: Viewer,
): T['publicEvent'][] {
  const shown: T['publicEvent'][] = [];
  for (const event of events) {
    const form = game.show(event, viewer);
    if (form) shown.push(form);
  }
  return shown;
}
