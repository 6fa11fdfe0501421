import { z } from 'zod';
import { commandId, gameShaped } from './common';
import { commandAnswer, commandBody, matchHeader } from './matches';
import { API_PREFIX, route } from './route';

// What `kibitz dev` and its page say to each other. No part of the API, so `routes.ts` leaves it out.

export const DEV_PAGE = '/dev/';
/** Server-sent events, each of which says only that `getDevState` has another answer. */
export const DEV_CHANGES = `${API_PREFIX}/dev/changes`;

const typed = z.looseObject({ type: z.string() });

const devError = z.object({
  title: z.string(),
  message: z.string(),
  /** Such as `game.ts:12`. */
  place: z.string().nullable(),
  excerpt: z.array(z.object({ line: z.int(), text: z.string(), atFault: z.boolean() })),
});
export type DevError = z.infer<typeof devError>;

/** What one viewer is sent. `view` is null where the game's code threw. */
const sight = z.object({
  view: gameShaped("The game's view.").nullable(),
  moves: z.array(typed),
  events: z.array(typed),
  active: z.boolean(),
});
export type Sight = z.infer<typeof sight>;

const devMatch = matchHeader.extend({
  seats: z.array(sight),
  spectator: sight,
  state: z.unknown(),
  /** The latest ones, as they are stored. */
  steps: z.array(z.object({ seq: z.int(), seat: z.int().nullable(), events: z.array(typed) })),
  /** What has changed since it began, and whether a new match has taken its place for that. */
  change: z.object({ what: z.enum(['level', 'rules', 'setup', 'state']), replaced: z.boolean() }).nullable(),
});
export type DevMatch = z.infer<typeof devMatch>;

export const getDevState = route({
  method: 'GET',
  path: '/dev/state',
  summary: 'The match from every seat, and what is wrong with the games',
  access: 'anyone',
  response: z.object({
    /** Counts the saves that were put to use. */
    reloads: z.int(),
    errors: z.array(devError),
    game: z.string().nullable(),
    options: gameShaped('Those that the match was started with.'),
    levels: z.array(z.object({ id: z.string(), title: z.string() })),
    match: devMatch.nullable(),
  }),
});
export type DevState = z.infer<typeof getDevState.response>;

export const startDevMatch = route({
  method: 'POST',
  path: '/dev/match',
  summary: 'Begin a new match, with a playtester in every seat',
  access: 'anyone',
  body: z.object({ game: z.string(), options: gameShaped("The game's options for a start.").default({}) }),
  response: z.object({}),
});

export const sendDevCommand = route({
  method: 'POST',
  path: '/dev/matches/:id/commands',
  summary: 'Send a command from any seat',
  access: 'anyone',
  body: z.object({ commandId, seat: z.int().min(0), command: commandBody.omit({ commandId: true }) }),
  response: commandAnswer.pick({ status: true }),
});

export const reportBoardError = route({
  method: 'POST',
  path: '/dev/board-errors',
  summary: "Have a board's stack turned into its file and line",
  access: 'anyone',
  body: z.object({ script: z.string(), message: z.string(), stack: z.string() }),
  response: z.object({}),
});
