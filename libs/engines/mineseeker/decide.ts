import { changed } from '#game/changed';
import type { Context, Situation } from '#game/game';
import { accept, refuse, type Result } from '#game/refusal';
import { isAhead } from '#game/time';
import {
  blastCells,
  bombCentre,
  cellOf,
  COVERED,
  isClue,
  isOnBoard,
  isOnEdge,
  markAt,
  MINES_TO_WIN,
  neighboursOf,
  opponentOf,
  type Side,
  type Square,
} from './board';
import type { Command, Move, SchedulerCommand } from './commands';
import type { MineSeekerEvent, MoveEvent, Outcome } from './events';
import type { Match } from './evolve';
import { isMine, open, unclaimedMines } from './minefield';
import { askRematch, closeOffer, lapse } from './rematch';
import { extension, moveDeadline, SCHEDULER_ONLY, turnClock } from './schedule';
import { scoreMine, scoreOpening } from './scoring';
import { join } from './seating';
import type { MineSeekerTypes } from './types';
import { mayBomb, minesLeft, sideOf } from './view';

type Decision = Result<MineSeekerEvent[]>;

const FINISHED = refuse('match-finished', 'This match is over.');
const NOT_DUE = refuse('not-due', 'The match is not waiting for this.');

export function decide(
  situation: Situation<MineSeekerTypes>,
  command: Command,
  context: Context<MineSeekerTypes>,
): Decision {
  const decision = decideCommand(situation, command, context);
  if (!decision.ok || context.now >= situation.match.stampedAt) return decision;
  return accept(decision.value.map((event) => ({ ...event, madeAt: context.now })));
}

function decideCommand(
  situation: Situation<MineSeekerTypes>,
  command: Command,
  context: Context<MineSeekerTypes>,
): Decision {
  const { match } = situation;
  const { actor, now } = context;
  if (command.type === 'join') return join(match, context);
  if (command.type === 'expire' || command.type === 'extendDeadline' || command.type === 'linkRematch') {
    return actor.kind === 'system' ? decideForScheduler(match, command, now) : SCHEDULER_ONLY;
  }
  const side = sideOf(match.view, actor.id);
  if (!side) return refuse('not-a-player', 'You have no seat in this match.', 'forbidden');
  if (command.type === 'rematch') return askRematch(situation, side, context);
  if (command.type === 'withdrawRematch') return closeOffer(match, side, 'withdrawn');
  if (command.type === 'declineRematch') return closeOffer(match, opponentOf(side), 'declined');
  if (match.view.outcome) return FINISHED;
  if (command.type !== 'resign') return move(match, side, command, now);
  return accept([match.view.turn ? finish(match, 'resigned', opponentOf(side)) : finish(match, 'cancelled', null)]);
}

function move(match: Match, side: Side, command: Move, now: number): Decision {
  const { view } = match;
  if (!view.turn) return refuse('match-not-started', 'The match begins when a second player joins.');
  if (view.turn !== side) return refuse('not-your-turn', `It is ${view.turn}'s turn.`);
  if (!isOnBoard(command)) return refuse('off-board', 'Rows and columns run from 0 to 15.', 'invalid');
  const made = command.type === 'reveal' ? reveal(match, side, command) : bomb(match, side, command);
  if (!made.ok) return made;

  const event = made.value;
  const claimed = claimedBy(event);
  if (view.seats[side].mines + claimed.length >= MINES_TO_WIN) {
    return accept([event, finish(match, 'won', side, claimed)]);
  }
  const clock = turnClock(view.turnSeconds, now);
  return accept([clock ? changed(event, clock) : event]);
}

function claimedBy(event: MoveEvent): readonly number[] {
  if (event.type === 'BombDropped') return event.claimed;
  return event.type === 'MineFound' ? [cellOf(event)] : [];
}

function reveal({ view, field }: Match, side: Side, square: Square): Result<MoveEvent> {
  const { board, rules } = view;
  const { row, col } = square;
  const cell = cellOf(square);
  if (markAt(board, cell) !== COVERED) return refuse('cell-open', 'That cell is open already. Pick a covered one.');
  if (!isMine(field, cell)) {
    const { cells, clues } = open(field, board, [cell]);
    return accept({ type: 'CellsOpened', side, row, col, cells, clues, bonuses: scoreOpening(cells.length, rules) });
  }
  const blind = !neighboursOf(cell).some((neighbour) => isClue(markAt(board, neighbour)));
  const facts = { blind, edge: isOnEdge(square), minesLeft: minesLeft(view) };
  return accept({ type: 'MineFound', side, row, col, ...facts, bonuses: scoreMine(facts, rules) });
}

function bomb({ view, field }: Match, side: Side, aim: Square): Result<MoveEvent> {
  if (view.seats[side].bombs === 0) return refuse('bomb-used', 'You have used your bomb.');
  if (!mayBomb(view, side)) {
    return refuse('bomb-not-behind', `You may use the bomb only while behind by ${view.rules.bombDeficit} or more.`);
  }
  const covered = blastCells(aim).filter((cell) => markAt(view.board, cell) === COVERED);
  if (covered.length === 0) return refuse('bomb-no-target', 'That square has no covered cell. Aim elsewhere.');
  const claimed = covered.filter((cell) => isMine(field, cell));
  const safe = covered.filter((cell) => !isMine(field, cell));
  return accept({ type: 'BombDropped', side, ...bombCentre(aim), claimed, ...open(field, view.board, safe) });
}

function finish(
  match: Match,
  outcome: Outcome,
  winner: Side | null,
  justClaimed: readonly number[] = [],
): MineSeekerEvent<'MatchFinished'> {
  const unclaimed = unclaimedMines(match.field, match.view.board).filter((cell) => !justClaimed.includes(cell));
  return { type: 'MatchFinished', outcome, winner, unclaimed };
}

function decideForScheduler(match: Match, command: SchedulerCommand, now: number): Decision {
  const { view, agreedRematch } = match;
  switch (command.type) {
    case 'expire': {
      const lapsed = lapse(match, now);
      if (view.outcome) return lapsed ? accept([lapsed]) : FINISHED;
      // Nobody knows how long the turn had run when the clock was set back, so it begins again.
      if (isAhead(match.clockFrom, now)) return accept([moveDeadline(match, now - match.clockFrom, now)]);
      if (now < match.expiresAt) return NOT_DUE;
      return accept([
        view.turn && view.turnEndsAt
          ? finish(match, 'timed-out', opponentOf(view.turn))
          : finish(match, 'abandoned', null),
      ]);
    }
    case 'extendDeadline': {
      const extended = extension(match, command.outage);
      return extended ? accept([extended]) : NOT_DUE;
    }
    case 'linkRematch':
      if (!agreedRematch || view.rematch.matchId) return NOT_DUE;
      return accept([{ type: 'RematchStarted', rematchId: agreedRematch.rematchId }]);
  }
}
