import { test } from 'node:test';
import { given } from 'kibitz/testing';
import type { Card } from './cards';
import game from './game';

const hearts = (rank: number): Card => ({ suit: 'hearts', rank });
const clubs = (rank: number): Card => ({ suit: 'clubs', rank });
const play = (card: Card) => ({ type: 'play', ...card }) as const;

const hands = [
  [hearts(2), hearts(3)],
  [hearts(5), clubs(1)],
  [hearts(1), clubs(6)],
];

test('a player must follow suit', () => {
  given(game, { state: { hands }, moves: [play(hearts(2))] })
    .when(play(clubs(1)))
    .thenRefused();
});

test('the highest card takes the trick, and leads the next', () => {
  given(game, { state: { hands }, moves: [hearts(2), hearts(5)].map(play) })
    .when(play(hearts(1)))
    .thenEmitted('TrickTaken', { worth: 3 })
    .thenTurn(1);
});

test('a stowaway never takes a trick, and costs its taker 2', () => {
  given(game, { state: { hands: [[hearts(2)], [clubs(6)], [clubs(1)]] }, moves: [hearts(2), clubs(6)].map(play) })
    .when(play(clubs(1)))
    .thenState({ scores: [-3, 0, 0] })
    .thenPlacings(3, 1, 1);
});

test('a hand is hidden from other seats and from spectators', () => {
  given(game, { seats: 5 })
    .thenHidden((state) => state.hands[1], { from: 0 })
    .thenHidden((state) => state.hands[1], { from: null });
});

test('a seat sees its own cards, and the backs of the others', () => {
  given(game, { state: { hands } }).thenView(1, { hands: [[null, null], hands[1], [null, null]] });
});
