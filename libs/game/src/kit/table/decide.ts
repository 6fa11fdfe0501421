import type { Context } from '../../game';
import { accept, refuse, type Result } from '../../refusal';
import type { AnyMove } from '../shapes';
import { strengthOf } from './bot';
import type { AnyTable } from './definition';
import { forfeit, playMove } from './play';
import { decideDue } from './schedule';
import { addBot, FINISHED, join, leaveWaiting, SCHEDULER_ONLY } from './seating';
import type { Strength } from './shapes';
import { mayMove, seatOf, type Table, type TableEvent } from './table';
import type { SchedulerCommand, TableTypes } from './types';

/** Each offer adds to the match's stream, and asks for the others' attention. */
const MOST_OFFERS = 10;

type Decision = Result<TableEvent[]>;

export function decide(game: AnyTable, table: Table, command: AnyMove, context: Context<TableTypes>): Decision {
  const [{ actor }, { type }] = [context, command];
  if (type.startsWith('kit:')) {
    return actor.kind === 'system' ? decideDue(game, table, command as SchedulerCommand, context) : SCHEDULER_ONLY;
  }
  if (type === 'join') return join(game, table, context);
  const seat = seatOf(table, actor.id);
  if (seat < 0) return refuse('not-a-player', 'You have no seat in this match.', 'forbidden');
  if (type === 'rematch') return askRematch(table, seat, context);
  if (type === 'declineRematch') {
    const open = table.rematch.askedBy.length > 0 && !table.rematch.id;
    return open ? accept([{ type: 'RematchClosed' }]) : refuse('no-rematch-offer', 'No offer of a rematch is open.');
  }
  if (table.end) return FINISHED;
  if (table.seats[seat]?.gone) return refuse('seat-forfeited', 'You have left this match, and can only watch it.');
  if (type === 'addBot') return addBot(game, table, (command as { strength?: Strength }).strength, context);
  if (type === 'resign')
    return accept(table.begun ? forfeit(game, table, [seat], 'resigned') : leaveWaiting(table, seat));
  if (!table.begun) return refuse('match-not-started', 'The match begins when every seat is taken.');
  if (!mayMove(table, seat)) return refuse('not-your-turn', 'It is not your turn.');
  return playMove(game, table, seat, command, context);
}

function askRematch({ end, begun, seats, rematch }: Table, seat: number, context: Context<TableTypes>): Decision {
  if (!end) return refuse('match-not-finished', 'Ask for a rematch once this match is over.');
  if (!begun) return refuse('no-opponent', 'This match never began. Start a new one.');
  if (rematch.askedBy.includes(seat)) return refuse('rematch-asked', 'You have asked for a rematch already.');
  if (rematch.offers >= MOST_OFFERS) {
    return refuse('too-many-offers', 'A rematch has been offered too often. Start a new match.');
  }
  const { now } = context;
  const bots = seats.flatMap(({ playerId }, at) => (strengthOf(playerId) && !rematch.askedBy.includes(at) ? at : []));
  const events = [seat, ...bots].map((asker): TableEvent => ({ type: 'RematchAsked', seat: asker, now }));
  if (rematch.askedBy.length + events.length < seats.length) return accept(events);
  return accept([...events, { type: 'RematchAgreed', rematchId: context.newMatchId(), now }]);
}
