import assert from 'node:assert/strict';
import { test } from 'node:test';
import { given } from 'kibitz/testing';
import game from './game';
import { level } from './level';

const corridor = { rows: ['######', '#@$ .#', '######'] };
const right = { type: 'step', direction: 'right' } as const;

test('a box that is pushed onto the last goal solves the level', () => {
  given(game, { level: corridor })
    .when(right)
    .thenEmitted('BoxPushed')
    .thenNotEmitted('BoxPlaced')
    .when(right)
    .thenSolved({ moves: 2, stars: 3 });
});

test('a snug fit earns its bonus', () => {
  given(game, { level: corridor, rules: { snugPoints: 25 }, moves: [right] })
    .when(right)
    .thenEmitted('BoxPlaced', { closedSides: 3 })
    .thenPoints(25);
});

test('a wall stops the player', () => {
  given(game, { level: corridor }).when({ type: 'step', direction: 'up' }).thenRefused();
});

test('two boxes are too heavy to push', () => {
  given(game, { level: { rows: ['#######', '#     #', '#@$$  #', '# ..  #', '#######'] } })
    .when(right)
    .thenRefused();
});

test('a bad level is told what is wrong', () => {
  const fault = (row: string): string => level.safeParse({ rows: ['#####', row, '#####'] }).error?.message ?? '';
  assert.match(fault('#@$x#'), /Use only/);
  assert.match(fault('# $.#'), /needs one player/);
  assert.match(fault('#@$$#'), /2 to 0/);
  assert.match(fault('#@* #'), /not on a goal/);
  assert.match(fault('#@$. '), /open at row 2, column 5/);
});
