import { z } from 'zod';
import type { GameId } from '#engines/registry';
import type { MatchStatus } from '#game/append';
import type { Ban, Problem } from './common';
import { commandBody, startBody } from './matches';
import type { IdIn, OwnGame, TypesFor } from './own-games';
import type { Achievement } from './profiles';
import { API_PREFIX } from './route';

export const SOCKET_PATH = `${API_PREFIX}/ws`;

export const frameId = z.union([z.string().max(64), z.number()]);
export type FrameId = z.infer<typeof frameId>;

const id = frameId.optional();
const matchId = z.string().max(128);

/** The `data` of each frame that a client may send, by `event`. Each gets one `answer`. */
export const clientFrames = {
  /** Signs the socket in, and answers as `GET /me`. A change of player ends its watches. */
  auth: z.object({ id, token: z.string().max(512) }),
  /**
   * Answers with the match at step `after`, or as it stands; every later step follows.
   * With `views`, the match and each step carry the watcher's own `view` and `moves`.
   */
  watch: z.object({ id, matchId, after: z.int().min(0).optional(), views: z.boolean().optional() }),
  /** Ends a watch. */
  unwatch: z.object({ id, matchId }),
  /** As `POST /matches`. */
  start: z.object({ id, options: startBody }),
  /** As over HTTP. `brief` leaves `events` and `view` out of the answer, for a client that watches anyway. */
  command: z.object({ id, matchId, command: commandBody, brief: z.boolean().optional() }),
  /** As `POST /me/games/:game/commands`. */
  careerCommand: z.object({ id, game: z.string().max(64), command: commandBody }),
  /** Answers with `{}`. */
  ping: z.object({ id }),
};
export type ClientEvent = keyof typeof clientFrames;
export type ClientFrame<Event extends ClientEvent> = z.infer<(typeof clientFrames)[Event]>;

export interface Step<G extends IdIn<Own> = GameId, Own extends OwnGame = never> {
  matchId: string;
  seq: number;
  at: string;
  status: MatchStatus;
  events: TypesFor<G, Own>['publicEvent'][];
  /** In a watch with `views`: what the watcher sees after the step, and may then send. */
  view?: TypesFor<G, Own>['view'];
  moves?: readonly TypesFor<G, Own>['command'][];
}

/** `id` is the frame's `id`, or else its `commandId`; null when the frame had neither. */
export type Answer = { id: FrameId | null } & ({ result: unknown } | { error: Problem });

/** Frames that reach a signed-in socket unasked. */
export interface Notices {
  /** `{game}`: the player's career changed, perhaps on another device. */
  career: { game: string };
  /** An achievement that the player has just earned. */
  achievement: Achievement;
  /** `{game, matchId, mode}`: a match of the player's has begun, and its clock is running. */
  matchStarted: { game: string; matchId: string; mode: string };
  /** `{reason, until}`: the player has just been banned. */
  banned: Ban;
  /** `{game, matchId}`: the turn has come to the player. */
  yourTurn: { game: string; matchId: string };
}

export interface ServerFrames extends Notices {
  /** `{id, result}` or `{id, error}`, once for each frame sent. `id` is that frame's, or else its `commandId`. */
  answer: Answer;
  /** `{matchId, seq, at, status, events}`: each step of a watched match, once and in order. */
  step: Step;
}
