import { z } from 'zod';
import type { GameId } from '#engines/registry';
import type { MatchStatus } from '#game/append';
import type { Problem } from './common';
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
  auth: z.object({ id, token: z.string().max(512) }),
  /**
   * Answers with the match at step `after`, or as it stands; every later step follows.
   * With `views`, the match and each step carry the watcher's own `view` and `moves`.
   */
  watch: z.object({ id, matchId, after: z.int().min(0).optional(), views: z.boolean().optional() }),
  unwatch: z.object({ id, matchId }),
  start: z.object({ id, options: startBody }),
  /** `brief` leaves `events` and `view` out of the answer, for a client that watches the match anyway. */
  command: z.object({ id, matchId, command: commandBody, brief: z.boolean().optional() }),
  careerCommand: z.object({ id, game: z.string().max(64), command: commandBody }),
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
  /** The player's career changed, perhaps on another device. */
  career: { game: string };
  achievement: Achievement;
  /** A match of the player's has begun, and its clock is running. */
  matchStarted: { game: string; matchId: string; mode: string };
  /** The turn has come to the player. */
  yourTurn: { game: string; matchId: string };
}

export interface ServerFrames extends Notices {
  answer: Answer;
  step: Step;
}
