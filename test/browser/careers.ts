import { boardOf } from '#engines/collapse/level-forms';
import { solve } from '#engines/collapse/solver';
import { getLevel, type KibitzClient } from '#protocol/index';

/** Solves a Collapse Logic level in the fewest moves, and gives the match. */
export async function solveCollapse(player: KibitzClient, level: string) {
  const shown: any = await player.call(getLevel, { params: { game: 'collapse', id: level } });
  const match = await player.start('collapse', { level });
  const solution = solve(boardOf(shown));
  if (solution.verdict !== 'solvable') throw new Error(`${level} is ${solution.verdict}.`);
  for (const move of solution.line) await player.send(match, { type: 'push', ...move });
  return match;
}

/** Solves a WordPlay level with the answers that the designer can see, and gives the match. */
export async function solveWordPlay(player: KibitzClient, designer: KibitzClient, level: number) {
  const { words }: any = await designer.call(getLevel, { params: { game: 'wordplay', id: String(level) } });
  const match = await player.start('wordplay', { mode: 'regular', level });
  let { view } = match;
  for (const word of words) {
    if (!view.found.includes(word)) ({ view } = await player.send(match, { type: 'word', word }));
  }
  return match;
}
