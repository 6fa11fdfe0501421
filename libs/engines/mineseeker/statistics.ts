import type { Counter, CounterSection, Scoring } from '#game/counters';
import { opponentOf } from './board';
import { OUTCOMES } from './events';
import type { Rules } from './rules';
import { BONUS_NAMES, scoreMine, scoreOpening } from './scoring';
import type { MineSeekerTypes } from './types';
import type { SeatView, View } from './view';

type Match = MineSeekerTypes['match'];

/** Points come in steps of 0.1. */
const scale = 10;

const bySeat =
  (count: (seat: SeatView) => number) =>
  ({ view }: Match, seat: number): number =>
    count(seat === 0 ? view.seats.red : view.seats.blue);

function paidBy(count: (seat: SeatView) => number, price: keyof Rules): (match: Match) => number {
  return ({ view: { seats, rules } }) => (count(seats.red) + count(seats.blue)) * rules[price];
}

function ifWon(count: (winner: SeatView, loser: SeatView, view: View) => number): (match: Match) => number | null {
  return ({ view }) => view.winner && count(view.seats[view.winner], view.seats[opponentOf(view.winner)], view);
}

export const counters = {
  points: { label: 'Bonus points', scale, ofSeat: bySeat((seat) => seat.bonusPoints) },
  blind_hits: { label: 'Blind hits', ofSeat: bySeat((seat) => seat.blindHits) },
  edge_mines: { label: 'Edge mines', ofSeat: bySeat((seat) => seat.edgeMines) },
  endgame_mines: { label: 'Endgame mines', ofSeat: bySeat((seat) => seat.endgameMines) },
  safe_points: { label: 'Safe cell points', scale, ofSeat: bySeat((seat) => seat.safeCellBonus) },
  best_chain: { label: 'Best chain', combine: 'max', ofSeat: bySeat((seat) => seat.chainBest) },
  biggest_reveal: { label: 'Biggest reveal', combine: 'max', ofSeat: bySeat((seat) => seat.biggestReveal) },
  blind_points: { label: 'Blind hit points', scale, ofMatch: paidBy((seat) => seat.blindHits, 'blindHitPoints') },
  edge_points: { label: 'Edge mine points', scale, ofMatch: paidBy((seat) => seat.edgeMines, 'edgeMinePoints') },
  endgame_points: { label: 'Endgame points', scale, ofMatch: paidBy((seat) => seat.endgameMines, 'endgamePoints') },
  fewest_left: {
    label: 'Mines left before the last one clicked',
    initial: null,
    onEvent: (left, event) => (event.type === 'MineFound' ? event.minesLeft : left),
  },
  winner_points: { label: 'Winner', scale, ofMatch: ifWon((winner) => winner.bonusPoints) },
  loser_points: { label: 'Loser', scale, ofMatch: ifWon((_, loser) => loser.bonusPoints) },
  loser_scored_more: {
    label: 'The loser has more points',
    ofMatch: ifWon((winner, loser) => Number(loser.bonusPoints > winner.bonusPoints)),
  },
  starter_won: { label: 'The starter wins', ofMatch: ifWon((_, __, view) => Number(view.winner === view.first)) },
  bombs: { label: 'Bombs dropped', ofMatch: ({ view: { seats } }) => 2 - seats.red.bombs - seats.blue.bombs },
  outcome: { label: 'Ending', ofMatch: ({ view }) => view.outcome && OUTCOMES.indexOf(view.outcome) },
} satisfies Record<string, Counter<MineSeekerTypes>>;

type Name = keyof typeof counters;

const PLAIN_MINE = { blind: false, edge: false, minesLeft: Infinity };

export const scoring: Scoring<MineSeekerTypes, Name> = {
  total: 'points',
  description: 'Both players together, in every match that has ended: resigned and abandoned ones too.',
  bonuses: {
    blindHit: {
      title: BONUS_NAMES.blindHit,
      fact: (event) => (event.type === 'MineFound' && event.blind ? 1 : null),
      points: (_, rules) => scoreMine({ ...PLAIN_MINE, blind: true }, rules).blindHit ?? 0,
      paid: 'blind_points',
      met: () => ({ counter: 'blind_hits', min: 1 }),
    },
    edgeMine: {
      title: BONUS_NAMES.edgeMine,
      fact: (event) => (event.type === 'MineFound' && event.edge ? 1 : null),
      points: (_, rules) => scoreMine({ ...PLAIN_MINE, edge: true }, rules).edgeMine ?? 0,
      paid: 'edge_points',
      met: () => ({ counter: 'edge_mines', min: 1 }),
    },
    endgameMine: {
      title: BONUS_NAMES.endgameMine,
      fact: (event) => (event.type === 'MineFound' ? event.minesLeft : null),
      points: (minesLeft: number, rules) => scoreMine({ ...PLAIN_MINE, minesLeft }, rules).endgameMine ?? 0,
      paid: 'endgame_points',
      met: (rules) => ({ counter: 'fewest_left', min: 0, max: rules.endgameThreshold }),
      threshold: 'endgameThreshold',
    },
    safeCell: {
      title: BONUS_NAMES.safeCell,
      fact: (event) => (event.type === 'CellsOpened' ? event.cells.length : null),
      points: (cells: number, rules) => scoreOpening(cells, rules).safeCell ?? 0,
      paid: 'safe_points',
      met: (rules) => ({ counter: 'biggest_reveal', min: rules.safeCellMinimum }),
      threshold: 'safeCellMinimum',
    },
  },
};

const of = 'matches with a winner';

export const counterSections: CounterSection<Name>[] = [
  {
    key: 'records',
    title: 'Chains and reveals',
    description: 'The best of either player in each match. They are tracked, and earn no points.',
    figures: [
      { key: 'bestChain', label: 'Mean best chain', mean: 'best_chain' },
      { key: 'biggestReveal', label: 'Mean biggest reveal', mean: 'biggest_reveal' },
      { key: 'bombed', label: 'Matches with a bomb', share: 'bombs' },
    ],
    charts: [
      { key: 'chains', label: 'Best chain', xLabel: 'Mines clicked in a row', histogram: ['best_chain'] },
      { key: 'reveals', label: 'Biggest reveal', xLabel: 'Cells opened by one click', histogram: ['biggest_reveal'] },
    ],
  },
  {
    key: 'results',
    title: 'Winners and losers',
    description: 'Misses open cells and so earn Safe Cell points: bonus points do not measure skill.',
    figures: [
      { key: 'winnerPoints', label: "The winner's points", of, mean: 'winner_points' },
      { key: 'loserPoints', label: "The loser's points", of, mean: 'loser_points' },
      { key: 'loserScoredMore', label: 'The loser has more points', of, share: 'loser_scored_more' },
      { key: 'starterWins', label: 'The starter wins', of, share: 'starter_won' },
    ],
    charts: [
      {
        key: 'sides',
        label: "Winners' and losers' bonus points",
        xLabel: "One player's points",
        of,
        histogram: ['winner_points', 'loser_points'],
      },
      {
        key: 'endings',
        label: 'How matches end',
        xLabel: 'Ending',
        kinds: 'outcome',
        names: ['Played out', 'Resigned', 'Out of time', 'Abandoned'],
      },
    ],
  },
];
