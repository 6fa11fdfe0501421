import { test } from 'node:test';
import { given } from 'kibitz/testing';
import game from './game';

const drop = (column: number) => ({ type: 'drop', column }) as const;

test('the seats take turns', () => {
  given(game).when(drop(3), { seat: 0 }).thenTurn(1).when(drop(3), { seat: 0 }).thenRefused();
});

test('four in a column win', () => {
  given(game, { moves: [0, 1, 0, 1, 0, 1].map(drop) })
    .when(drop(0))
    .thenPlacings(1, 2);
});

test('a disc that fills a gap in a diagonal wins', () => {
  given(game, { state: { columns: [[1], [0], [0, 0, 1], [0, 1, 0, 1], [], [], []], turn: 1 } })
    .when(drop(1))
    .thenPlacings(2, 1);
});

test('a full column takes no more', () => {
  given(game, { moves: [0, 0, 0, 0, 0, 0].map(drop) })
    .when(drop(0))
    .thenRefused();
});

test('a full rack without a line is a draw', () => {
  given(game, { state: { rows: 1 }, moves: [0, 1, 2, 3, 4, 5].map(drop) })
    .when(drop(6))
    .thenPlacings(1, 1);
});
