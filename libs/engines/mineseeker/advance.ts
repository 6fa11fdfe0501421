import { changed } from '#game/changed';
import { cellOf, CLAIMED, COVERED_BOARD, opponentOf, paint, UNCLAIMED, type Board, type Side } from './board';
import { addPoints, totalPoints } from './scoring';
import type { PublicCreation, PublicEvent, PublicMove } from './show';
import type { SeatView, View } from './view';

const EMPTY_SEAT: SeatView = {
  playerId: null,
  mines: 0,
  bombs: 1,
  bonusPoints: 0,
  blindHits: 0,
  edgeMines: 0,
  endgameMines: 0,
  safeCellBonus: 0,
  chainCurrent: 0,
  chainBest: 0,
  biggestReveal: 0,
};

export function firstView({ playerId, mode, turnSeconds, rematchOf, rules }: PublicCreation): View {
  return {
    board: COVERED_BOARD,
    turn: null,
    winner: null,
    seats: { red: { ...EMPTY_SEAT, playerId }, blue: EMPTY_SEAT },
    first: null,
    outcome: null,
    lastMove: null,
    mode,
    turnSeconds,
    turnEndsAt: null,
    rematch: { askedBy: [], matchId: null },
    rematchOf,
    rules,
  };
}

/** The view after a public event. The server builds its views by this too, so a view cannot hold a secret. */
export function advance(view: View, event: PublicEvent): View {
  switch (event.type) {
    case 'MineFound':
    case 'CellsOpened':
    case 'BombDropped':
      return afterMove(view, event);
    case 'MatchCreated':
      return firstView(event);
    case 'PlayerJoined': {
      const { playerId, first, turnEndsAt = null } = event;
      const seats = { red: view.seats.red, blue: { ...EMPTY_SEAT, playerId } };
      return changed(view, { seats, first, turn: first, turnEndsAt });
    }
    case 'DeadlineExtended':
      return changed(view, { turnEndsAt: event.turnEndsAt ?? null });
    case 'MatchFinished': {
      const board = paint(view.board, event.unclaimed, UNCLAIMED);
      return changed(view, { board, turn: null, turnEndsAt: null, winner: event.winner, outcome: event.outcome });
    }
    case 'RematchAsked':
      return changed(view, { rematch: { askedBy: [...view.rematch.askedBy, event.side], matchId: null } });
    case 'RematchClosed':
      return changed(view, { rematch: { askedBy: [], matchId: null } });
    case 'RematchStarted':
      return changed(view, { rematch: { ...view.rematch, matchId: event.rematchId } });
  }
}

function afterMove(view: View, move: PublicMove): View {
  const { side, row, col } = move;
  const seat = seatAfter(view.seats[side], move);
  return changed(view, {
    board: boardAfter(view.board, side, move),
    seats: side === 'red' ? { red: seat, blue: view.seats.blue } : { red: view.seats.red, blue: seat },
    turn: move.type === 'MineFound' ? side : opponentOf(side),
    turnEndsAt: move.turnEndsAt ?? null,
    lastMove: { side, row, col, bomb: move.type === 'BombDropped' },
  });
}

function boardAfter(board: Board, side: Side, move: PublicMove): Board {
  if (move.type === 'MineFound') return paint(board, [cellOf(move)], CLAIMED[side]);
  const opened = paint(board, move.cells, move.clues);
  return move.type === 'BombDropped' ? paint(opened, move.claimed, CLAIMED[side]) : opened;
}

const tally = (points: number | undefined): number => (points === undefined ? 0 : 1);

function seatAfter(seat: SeatView, move: PublicMove): SeatView {
  if (move.type === 'BombDropped') {
    return changed(seat, { mines: seat.mines + move.claimed.length, bombs: seat.bombs - 1, chainCurrent: 0 });
  }
  const { bonuses } = move;
  const bonusPoints = addPoints(seat.bonusPoints, totalPoints(bonuses));
  if (move.type === 'CellsOpened') {
    return changed(seat, {
      bonusPoints,
      safeCellBonus: addPoints(seat.safeCellBonus, bonuses.safeCell ?? 0),
      chainCurrent: 0,
      biggestReveal: Math.max(seat.biggestReveal, move.cells.length),
    });
  }
  return changed(seat, {
    mines: seat.mines + 1,
    bonusPoints,
    blindHits: seat.blindHits + tally(bonuses.blindHit),
    edgeMines: seat.edgeMines + tally(bonuses.edgeMine),
    endgameMines: seat.endgameMines + tally(bonuses.endgameMine),
    chainCurrent: seat.chainCurrent + 1,
    chainBest: Math.max(seat.chainBest, seat.chainCurrent + 1),
  });
}
