import type { Context, Due, Outage } from '../../game';
import { accept, refuse, type Result } from '../../refusal';
import { HOUR, isAhead } from '../../time';
import { stateOf } from '../played';
import { strengthOf } from './bot';
import type { AnyTable } from './definition';
import { forfeit, playMove, withoutResult } from './play';
import type { Table, TableEvent, Wait } from './table';
import type { RematchStart, SchedulerCommand, TableTypes } from './types';

const NOT_DUE = refuse('not-due', 'The match is not waiting for this.');

/** Long enough for a person to see each move land. */
const BOT_PAUSE_MS = 600;
/** A restart takes nothing that matters from a week, and is not worth an event in every open match. */
const LEAST_OUTAGE_OF_IDLE_MATCH_MS = HOUR;

/** Whether the server makes this seat's moves. */
function isServed({ seats }: Table, { seat }: Wait): boolean {
  return seat !== null && Boolean(seats[seat]?.gone ?? strengthOf(seats[seat]?.playerId));
}

export function dueSince({ waits }: Table): number {
  return Math.max(0, ...waits.map(({ from }) => from));
}

export function due(table: Table): Due<TableTypes> | null {
  const { waits, seats, rematch, opened } = table;
  if (waits.length === 0) return null;
  const at = Math.min(...waits.map(({ until }) => until));
  const send = (command: SchedulerCommand, when = at): Due<TableTypes> => ({ at: when, command });
  if (rematch.id) {
    const { size, mode, turnSeconds } = opened;
    // Everyone moves up a seat, so that another player begins.
    const players = [...seats.slice(1), ...seats.slice(0, 1)].map(({ playerId, population }) => ({
      playerId,
      population,
    }));
    const options: RematchStart = { table: { size, mode, private: opened.private, turnSeconds }, players };
    return { ...send({ type: 'kit:linkRematch' }), start: { matchId: rematch.id, options: options as object } };
  }
  const { seat = null, from = 0 } = waits.find((wait) => isServed(table, wait)) ?? {};
  const served = seats[seat ?? -1];
  if (seat === null || !served) return send({ type: 'kit:expire' });
  const soon = from + BOT_PAUSE_MS;
  return served.gone ? send({ type: 'kit:autoplay', seat }, soon) : { at: soon, botId: served.playerId };
}

/** Gives back the part of an outage that ran on each clock; null when none is owed. */
export function extension(table: Table, outage: Outage): TableEvent | null {
  const least = table.begun && table.opened.turnSeconds !== null ? 1 : LEAST_OUTAGE_OF_IDLE_MATCH_MS;
  return shifted(table, outage.to, (wait) => {
    const lost = outage.to - Math.max(outage.from, wait.from);
    return table.end || isServed(table, wait) || wait.until <= outage.from || lost < least ? 0 : lost;
  });
}

/** Each wait that is moved runs on from `from`. */
function shifted({ waits }: Table, from: number, by: (wait: Wait) => number): TableEvent | null {
  const byMs = waits.map(by).find(Boolean);
  if (byMs === undefined) return null;
  const moved = waits.map((wait) => (by(wait) ? { seat: wait.seat, from, until: wait.until + by(wait) } : wait));
  return { type: 'DeadlineExtended', byMs, waits: moved };
}

function expire(game: AnyTable, table: Table, now: number): Result<TableEvent[]> {
  // Nobody knows how long a wait had run when the clock was set back, so it begins again.
  const restarted = shifted(table, now, ({ from }) => (isAhead(from, now) ? now - from : 0));
  if (restarted) return accept([restarted]);
  const over = table.waits.filter(({ until }) => until <= now);
  if (over.length === 0 || table.rematch.id) return NOT_DUE;
  if (table.end) return accept([{ type: 'RematchClosed' }]);
  if (!table.begun || table.opened.turnSeconds === null) return accept([withoutResult('abandoned')]);
  return accept(
    forfeit(
      game,
      table,
      over.flatMap(({ seat }) => seat ?? []),
      'timed-out',
    ),
  );
}

export function decideDue(
  game: AnyTable,
  table: Table,
  command: SchedulerCommand,
  context: Context<TableTypes>,
): Result<TableEvent[]> {
  switch (command.type) {
    case 'kit:expire':
      return expire(game, table, context.now);
    case 'kit:extendDeadline': {
      const extended = extension(table, command.outage);
      return extended ? accept([extended]) : NOT_DUE;
    }
    case 'kit:autoplay': {
      const { seat } = command;
      if (!table.seats[seat]?.gone || !table.waits.some((wait) => wait.seat === seat)) return NOT_DUE;
      const moves = game.legalMoves?.(stateOf(game, table), seat) ?? [];
      const played = moves.length > 0 && playMove(game, table, seat, context.random.pick(moves), context);
      return played && played.ok ? played : accept([withoutResult('abandoned')]);
    }
    case 'kit:linkRematch': {
      const { id, started } = table.rematch;
      return id && !started ? accept([{ type: 'RematchStarted', rematchId: id }]) : NOT_DUE;
    }
  }
}
