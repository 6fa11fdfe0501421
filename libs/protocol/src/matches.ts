import { z } from 'zod';
import type { GameId } from '#engines/registry';
import { GRADES } from '#game/analysis';
import { commandId, gameShaped, playerName, population, time } from './common';
import type { IdIn, OwnGame, TypesFor } from './own-games';
import { route } from './route';

export const matchStatus = z.enum(['waiting', 'playing', 'finished']);

const view = gameShaped("The game's view.");
const typed = z.looseObject({ type: z.string() }) as z.ZodType<{ type: string }>;
const events = z.array(typed);

export const matchHeader = z.object({
  id: z.string(),
  game: z.string(),
  status: matchStatus,
  seq: z.int(),
  rulesVersion: z.int(),
  population,
  level: z.string().nullable(),
  mode: z.string(),
  outcome: z.string().nullable(),
  winnerId: z.string().nullable(),
  players: z.array(
    playerName.extend({
      score: z.number(),
      placing: z.int().nullable().describe('From 1, and equals tie. Null without a result, and in a solo game.'),
    }),
  ),
  startedAt: time,
  updatedAt: time,
});
export type MatchHeader = z.infer<typeof matchHeader>;

export const match = matchHeader.extend({ view });
export const commandAnswer = z.object({ seq: z.int(), status: matchStatus, events, view });
export const replayStep = z.object({
  seq: z.int(),
  at: time,
  claimedAt: time.optional().describe('When the device says that a step was played offline. Nothing vouches for it.'),
  playerId: z.string().nullable(),
  events,
  view,
});
export const replay = matchHeader.extend({ steps: z.array(replayStep) });
export const careerAnswer = z.object({ events, career: gameShaped("The game's career.") });

export const startBody = z.looseObject({ game: z.string(), commandId: commandId.optional() });
/** It is only a claim, so one that is absurd is ignored and not refused. */
export const claimedTime = z
  .union([z.number(), z.iso.datetime({ offset: true }), z.null()], {
    error: 'must be epoch milliseconds or seconds, or a time with its zone such as 2026-01-31T09:30:00Z',
  })
  .optional();
export const offlineBody = z.object({
  game: z.string(),
  commandId,
  level: z.string().min(1).max(64),
  board: z.string().min(1).max(128).optional().describe("The fingerprint that the level's route gave."),
  rulesVersion: z.int().min(1).optional().describe("The version that the level's route gave. Today's rules score."),
  startedAt: claimedTime.describe("When the level was opened, by the device's clock."),
  moves: z
    .array(z.looseObject({ type: z.string() }))
    .describe("The game's commands in order. Each may have `at`, a time in the form of `startedAt`."),
});
export const commandBody = z.looseObject({
  commandId,
  type: z.string(),
  seq: z.int().min(0).optional().describe('Refuse the command unless the match is still at this step.'),
});

interface Shown<G, Own extends OwnGame> {
  view: TypesFor<G, Own>['view'];
  events: TypesFor<G, Own>['publicEvent'][];
}
type Typed<Loose, Exact> = Omit<Loose, keyof Exact> & Pick<Exact, keyof Loose & keyof Exact>;

export type Match<G extends IdIn<Own> = GameId, Own extends OwnGame = never> = Omit<
  Typed<z.infer<typeof match>, Shown<G, Own>>,
  'game'
> & { game: G };
export type CommandAnswer<G extends IdIn<Own> = GameId, Own extends OwnGame = never> = Typed<
  z.infer<typeof commandAnswer>,
  Shown<G, Own>
>;
export type ReplayStep<G extends IdIn<Own> = GameId, Own extends OwnGame = never> = Typed<
  z.infer<typeof replayStep>,
  Shown<G, Own>
>;
export type Replay<G extends IdIn<Own> = GameId, Own extends OwnGame = never> = MatchHeader & {
  steps: ReplayStep<G, Own>[];
};
/**
 * An attempt that a device played alone. Times are epoch milliseconds, or ISO 8601 with a zone.
 *
 * @example
 * const attempt: OfflineAttempt<'collapse'> = { level: 'w1_01', moves: [{ type: 'quit', at: Date.now() }] };
 */
export type OfflineAttempt<G extends IdIn<Own> = GameId, Own extends OwnGame = never> = Omit<
  z.input<typeof offlineBody>,
  'game' | 'commandId' | 'moves'
> & { moves: readonly Timed<TypesFor<G, Own>['command']>[] };
type Timed<Move> = Move extends { at: unknown } ? Move : Move & { at?: number | string };
export interface CareerAnswer<G extends IdIn<Own> = GameId, Own extends OwnGame = never> extends Pick<
  Shown<G, Own>,
  'events'
> {
  career: TypesFor<G, Own>['careerView'];
}

export const startMatch = route({
  method: 'POST',
  path: '/matches',
  summary: 'Start a match, or resume an unfinished one',
  access: 'player',
  body: startBody,
  response: match,
  status: 201,
});

export const uploadAttempt = route({
  method: 'POST',
  path: '/matches/offline',
  summary: 'Upload an attempt that was played offline; all of its moves are stored, or none',
  access: 'player',
  body: offlineBody,
  strict: true,
  response: match,
  status: 201,
});

export const getMatch = route({
  method: 'GET',
  path: '/matches/:id',
  summary: 'A match as it stands',
  access: 'anyone',
  response: match,
});

export const sendCommand = route({
  method: 'POST',
  path: '/matches/:id/commands',
  summary: 'Send a command to a match',
  access: 'player',
  body: commandBody,
  response: commandAnswer,
});

export const getMoves = route({
  method: 'GET',
  path: '/matches/:id/moves',
  summary: "The caller's legal moves; none when it is not their turn",
  access: 'anyone',
  query: z.object({}),
  strict: true,
  response: z.object({
    items: z.array(typed).readonly().describe('Commands, each ready to send once it has a `commandId`.'),
  }),
});

export const getReplay = route({
  method: 'GET',
  path: '/matches/:id/replay',
  summary: 'Every step of a match, from the seat of the caller or else as a spectator',
  access: 'anyone',
  query: z.object({ as: z.literal('spectator').optional().describe("Gives a player the spectator's replay.") }),
  response: replay,
});

export const getAnalysis = route({
  method: 'GET',
  path: '/matches/:id/analysis',
  summary: 'Grades and explains each move of a finished match',
  access: 'anyone',
  response: z.object({
    steps: z.array(
      z.looseObject({
        seq: z.int(),
        playerId: z.string().nullable(),
        grade: z.enum(GRADES).nullable(),
        value: z.number().nullable(),
        note: z.string(),
      }),
    ),
    players: z.array(z.looseObject({ playerId: z.string(), grades: z.record(z.enum(GRADES), z.int()) })),
    gameChanged: z
      .literal(true)
      .optional()
      .describe("There are no grades, since a kit's game no longer plays as it did in this match."),
  }),
});

export const getCareer = route({
  method: 'GET',
  path: '/me/games/:game',
  summary: "The player's career in a game",
  access: 'player',
  response: gameShaped("The game's career."),
});

export const sendCareerCommand = route({
  method: 'POST',
  path: '/me/games/:game/commands',
  summary: 'Send a command outside a match',
  access: 'player',
  body: commandBody.omit({ seq: true }),
  response: careerAnswer,
});
