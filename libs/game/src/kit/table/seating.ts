import { z } from 'zod';
import type { Actor, Context, Seating } from '../../game';
import { accept, refuse, type Result } from '../../refusal';
import { whole } from '../../rules';
import { valuesOf } from '../make-move';
import { isFact } from '../played';
import { botId, strengthOf } from './bot';
import type { AnyTable } from './definition';
import { beginPlay, withoutResult } from './play';
import { STRENGTHS, TURN_SECONDS, type Strength, type TableStart } from './shapes';
import { begin, evolve, mayMove, seatOf, type Seat, type Table, type TableEvent, type TableOpened } from './table';
import type { RematchStart, TableTypes } from './types';

const QUICK_TURN_SECONDS = 60;

type TableContext = Context<TableTypes>;
type Player = Pick<Seat, 'playerId' | 'population'>;
type Decision = Result<TableEvent[]>;

export const SCHEDULER_ONLY = refuse('scheduler-only', 'Only the server does this, when its time comes.', 'forbidden');
export const FINISHED = refuse('match-finished', 'This match is over.');
const NO_BOTS = refuse('no-bots', 'This game has no bots.', 'invalid');
const FULL = refuse('match-full', 'Every seat is taken. You can still watch.');

/** The sizes that a table can have, the smallest first. */
export function sizesOf({ seats, teams = 1 }: AnyTable): number[] {
  const { min, max } = typeof seats === 'number' ? { min: seats, max: seats } : seats;
  return Array.from({ length: max - min + 1 }, (_, more) => min + more).filter((size) => size % teams === 0);
}

export function sizeAsked(game: AnyTable, { seats }: TableStart): number {
  return seats ?? Math.min(...sizesOf(game));
}

export function startSchema(game: AnyTable): z.ZodType<TableStart> {
  return z
    .strictObject({
      opponent: z
        .enum(game.legalMoves ? ['invite', 'anyone', 'bot'] : ['invite', 'anyone'])
        .optional()
        .describe('`invite` unless given.'),
      seats: z.literal(sizesOf(game)).optional().describe('The fewest unless given.'),
      strength: z.enum(STRENGTHS).optional().describe("The bots' strength; `medium` unless given."),
      turnSeconds: whole(TURN_SECONDS.min, TURN_SECONDS.max).optional().describe('A limit on each move.'),
      private: z.boolean().optional().describe('Keeps the match out of public lists.'),
    })
    .superRefine((start, context) => {
      const fault = (field: keyof TableStart, message: string): void =>
        context.addIssue({ code: 'custom', path: [field], message });
      if (start.strength && start.opponent !== 'bot')
        fault('strength', 'only a bot has a strength; set opponent to "bot"');
      if (start.opponent !== 'anyone') return;
      if (start.turnSeconds) fault('turnSeconds', 'a quick match has a fixed turn limit; leave this out');
      if (start.private) fault('private', 'a quick match is open to anyone; leave this out');
    });
}

/** Play begins as the last seat is taken. */
function seat(game: AnyTable, table: Table, players: readonly Player[], context: TableContext): TableEvent[] {
  const events = players.map(({ playerId, population }): TableEvent => ({
    type: 'PlayerJoined',
    playerId,
    population,
  }));
  const seated = events.reduce(evolve, table);
  return seated.seats.length < table.opened.size ? events : [...events, ...beginPlay(game, seated, context)];
}

function playerOf({ id, kind }: Actor): Player {
  return { playerId: id, population: kind === 'system' ? 'simulated' : kind };
}

function bot(strength: Strength | undefined, number: number): Player {
  return { playerId: botId(strength ?? 'medium', number), population: 'simulated' };
}

function asked(game: AnyTable, options: TableStart, actor: Actor): RematchStart {
  const { opponent = 'invite', turnSeconds = game.turnSeconds } = options;
  const [size, mode] = [sizeAsked(game, options), opponent === 'anyone' ? ('quick' as const) : opponent];
  const bots = Array.from({ length: mode === 'bot' ? size - 1 : 0 }, (_, index) => bot(options.strength, index + 1));
  const clock = turnSeconds ?? (mode === 'quick' ? QUICK_TURN_SECONDS : null);
  return {
    table: { size, mode, private: options.private ?? false, turnSeconds: clock },
    players: [playerOf(actor), ...bots],
  };
}

export function open(game: AnyTable, options: TableStart | RematchStart, context: TableContext): Decision {
  const { actor, rules, rulesVersion, now } = context;
  if ('table' in options && actor.kind !== 'system') return SCHEDULER_ONLY;
  const { table, players } = 'table' in options ? options : asked(game, options, actor);
  if (table.mode === 'bot' && !game.legalMoves) return NO_BOTS;
  const opened: TableOpened = {
    type: 'TableOpened',
    ...table,
    teams: game.teams ?? null,
    rulesVersion,
    rules: valuesOf(game.rules ?? {}, rules),
    scoring: valuesOf(game.scoring ?? {}, rules),
    now,
  };
  return accept([opened, ...seat(game, begin(opened), players, context)]);
}

export function join(game: AnyTable, table: Table, context: TableContext): Decision {
  if (seatOf(table, context.actor.id) >= 0) return refuse('already-seated', 'You have a seat in this match already.');
  if (table.end) return FINISHED;
  return table.begun ? FULL : accept(seat(game, table, [playerOf(context.actor)], context));
}

export function addBot(game: AnyTable, table: Table, strength: Strength | undefined, context: TableContext): Decision {
  if (!game.legalMoves) return NO_BOTS;
  if (table.begun) return FULL;
  if (seatOf(table, context.actor.id) > 0)
    return refuse('not-the-host', 'Only the player in the first seat can add a bot.', 'forbidden');
  const bots = table.seats.filter(({ playerId }) => strengthOf(playerId)).length;
  return accept(seat(game, table, [bot(strength, bots + 1)], context));
}

/** Bots go with the host who added them, so that the first seat is always a person's. The last to leave ends it. */
export function leaveWaiting({ seats }: Table, leaver: number): TableEvent[] {
  const leaving = seats.filter(({ playerId }, seat) => seat === leaver || (leaver === 0 && strengthOf(playerId)));
  if (leaving.length === seats.length) return [withoutResult('cancelled')];
  return leaving.map(({ playerId }) => ({ type: 'PlayerLeft', playerId }));
}

export const seating: Seating<TableTypes> = {
  leave(table, playerId) {
    const seat = table.seats[seatOf(table, playerId)];
    if (!seat) return null;
    if (!table.end) return seat.gone ? null : { type: 'resign' };
    return table.rematch.askedBy.length > 0 && !table.rematch.id ? { type: 'declineRematch' } : null;
  },
  needsOthers: ({ type }) => type === 'join' || type === 'rematch',
  startsClock: (event) => !isFact(event) && event.type === 'PlayBegan' && event.timed,
  awaits: (table) => table.seats.filter((_, seat) => mayMove(table, seat)).map(({ playerId }) => playerId),
};
