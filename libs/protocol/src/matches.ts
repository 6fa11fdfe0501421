import { z } from 'zod';
import type { GameId, TypesByGame } from '#engines/registry';
import { GRADES } from '#game/analysis';
import { commandId, gameShaped, playerName, population, time } from './common';
import { route } from './route';

export const matchStatus = z.enum(['waiting', 'playing', 'finished']);

const view = gameShaped("The game's view.");
const events = z.array(z.looseObject({ type: z.string() }) as z.ZodType<{ type: string }>);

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
  players: z.array(playerName.extend({ score: z.number() })),
  startedAt: time,
  updatedAt: time,
});
export type MatchHeader = z.infer<typeof matchHeader>;

export const match = matchHeader.extend({ view });
export const commandAnswer = z.object({ seq: z.int(), status: matchStatus, events, view });
export const replayStep = z.object({ seq: z.int(), at: time, playerId: z.string().nullable(), events, view });
export const replay = matchHeader.extend({ steps: z.array(replayStep) });
export const careerAnswer = z.object({ events, career: gameShaped("The game's career.") });

export const startBody = z.looseObject({ game: z.string(), commandId: commandId.optional() });
export const commandBody = z.looseObject({
  commandId,
  type: z.string(),
  seq: z.int().min(0).optional().describe('Refuse the command unless the match is still at this step.'),
});

interface Shown<G extends GameId> {
  view: TypesByGame[G]['view'];
  events: TypesByGame[G]['publicEvent'][];
}
type Typed<Loose, G extends GameId> = Omit<Loose, keyof Shown<G>> & Pick<Shown<G>, keyof Loose & keyof Shown<G>>;

export type Match<G extends GameId = GameId> = Omit<Typed<z.infer<typeof match>, G>, 'game'> & { game: G };
export type CommandAnswer<G extends GameId = GameId> = Typed<z.infer<typeof commandAnswer>, G>;
export type ReplayStep<G extends GameId = GameId> = Typed<z.infer<typeof replayStep>, G>;
export type Replay<G extends GameId = GameId> = MatchHeader & { steps: ReplayStep<G>[] };
export interface CareerAnswer<G extends GameId = GameId> extends Pick<Shown<G>, 'events'> {
  career: TypesByGame[G]['careerView'];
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

export const getReplay = route({
  method: 'GET',
  path: '/matches/:id/replay',
  summary: 'Every step of a match, as a spectator saw it',
  access: 'anyone',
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
