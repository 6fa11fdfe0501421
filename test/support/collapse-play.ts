import type { KibitzClient } from '#protocol/index';

const COLORS: Record<string, string> = { R: 'red', B: 'blue', Y: 'yellow', P: 'purple' };

/** A level file from a drawing of its board. */
export function drawnLevel(id: string, par: number, rows: string[], more: object = {}) {
  const [world, level] = id.slice(1).split('_').map(Number);
  const blocks = rows.flatMap((row, y) =>
    [...row].flatMap((cell, x) => (COLORS[cell] ? { x, y, color: COLORS[cell] } : [])),
  );
  const grid = { width: rows[0]!.length, height: rows.length };
  return JSON.stringify({
    id,
    world,
    level,
    grid,
    blocks,
    objective: { type: 'clear_all' },
    par,
    hints: ['Pair them.'],
    ...more,
  });
}

/** Six pairs, a row each: it takes six moves, and one more for each pair that is first pushed apart. */
export const PAIRS = ['RR.', 'BB.', 'RR.', 'BB.', 'RR.', 'BB.'];

export async function solvePairs(
  player: KibitzClient,
  level: string,
  moves: number,
  { undo = false, hint = false } = {},
) {
  const match = await player.start('collapse', { level });
  const push = (x: number, y: number) => player.send(match, { type: 'push', x, y, direction: 'right' });
  if (hint) await player.send(match, { type: 'hint' });
  if (undo) await push(1, 0).then(() => player.send(match, { type: 'undo' }));
  for (let row = 0; row < moves - PAIRS.length; row++) await push(1, row);
  for (let row = 0; row < PAIRS.length; row++) await push(0, row);
  return player.match<'collapse'>(match.id);
}

export async function quit(player: KibitzClient, level: string) {
  const match = await player.start('collapse', { level });
  await player.send(match, { type: 'quit' });
  return match;
}
