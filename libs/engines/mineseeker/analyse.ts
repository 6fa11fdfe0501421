import { countGrades, type PlayedStep } from '#game/analysis';
import { gradeOf, type MineSeekerAnalysis, type MineSeekerPlayer, type MineSeekerStep } from './analysis';
import { MINES_TO_WIN, SIDES, SIZE, type Side } from './board';
import { readClues, type Odds } from './clues';
import type { MineSeekerEvent, MoveEvent } from './events';
import { exactOdds } from './probabilities';
import { explain, reviewMove } from './review';
import type { MineSeekerTypes } from './types';
import { deficitOf, minesLeft, type View } from './view';
import { certainMines } from './worth';

const LINKS_PER_POSITION = 300_000;
const LINKS_PER_MATCH = 4_000_000;

const isMove = (event: MineSeekerEvent): event is MoveEvent => 'row' in event;

/** Reads views and the public part of moves, never the minefield. */
export function analyse(played: readonly PlayedStep<MineSeekerTypes>[], links = LINKS_PER_MATCH): MineSeekerAnalysis {
  let linksLeft = links;
  const solve = (view: View): Odds | null => {
    const allowed = Math.min(LINKS_PER_POSITION, linksLeft);
    const budget = { links: allowed };
    const odds = exactOdds(readClues(view.board, minesLeft(view)), budget);
    linksLeft -= allowed - budget.links;
    return odds;
  };

  let before: { view: View; odds: Odds | null } | undefined;
  const steps = played.map(({ seq, actor, events, state: { view } }): MineSeekerStep => {
    const move = events.find(isMove);
    const odds = view.turn ? solve(view) : null;
    const previous = before;
    before = { view, odds };
    const step = { seq, playerId: null, grade: null, value: leadOf(view, odds), probabilities: null, review: null };
    if (!move) return { ...step, note: '' };
    if (!previous?.odds) return { ...step, playerId: actor, note: 'This position was too tangled to count exactly.' };
    const review = reviewMove(previous.view, previous.odds, move, odds);
    const grade = gradeOf(review.loss);
    const note = explain(review, grade);
    return { ...step, playerId: actor, grade, note, probabilities: inRows(previous.odds), review };
  });

  const players = SIDES.flatMap((side) => {
    const playerId = before?.view.seats[side].playerId;
    return playerId ? [summarise(steps, side, playerId)] : [];
  });
  return { steps, players };
}

/** Red's lead in mines, counting those that the player to move can take for certain. */
function leadOf(view: View, odds: Odds | null): number | null {
  const lead = deficitOf(view, 'blue');
  if (!view.turn) return lead;
  if (!odds) return null;
  const certain = Math.min(certainMines(odds).length, MINES_TO_WIN - view.seats[view.turn].mines);
  return view.turn === 'red' ? lead + certain : lead - certain;
}

function inRows(odds: Odds): (number | null)[][] {
  return Array.from({ length: SIZE }, (_, row) =>
    odds.slice(row * SIZE, (row + 1) * SIZE).map((chance) => (Number.isNaN(chance) ? null : chance)),
  );
}

function summarise(steps: readonly MineSeekerStep[], side: Side, playerId: string): MineSeekerPlayer {
  const reviews = steps.flatMap(({ review }) => (review?.side === side ? [review] : []));
  const sum = (measure: (review: (typeof reviews)[number]) => number): number =>
    reviews.reduce((total, review) => total + measure(review), 0);
  return {
    playerId,
    side,
    grades: countGrades(steps, playerId),
    moves: steps.filter((step) => step.playerId === playerId).length,
    accuracy: reviews.length > 0 ? 1 - sum(({ loss }) => Math.min(loss, 1)) / reviews.length : null,
    luck: sum(({ luck }) => luck),
    certainMissed: sum(({ certainMissed }) => certainMissed),
    handedOver: sum(({ handedOver }) => handedOver),
  };
}
