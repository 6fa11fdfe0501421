import { isDeepStrictEqual } from 'node:util';
import type { Game } from '#game/game';
import { levelIdOf } from '#game/levels';
import type { GameCatalog, Level } from '../catalog/game-catalog';
import { CodedError, demand } from '../errors';
import { editingOf } from './tasks';

/** The levels that change when a run of them takes a new order. None if it has that order already. */
export function reordered(
  game: Game,
  catalog: GameCatalog,
  given: { before: string[]; after: string[] },
): readonly Level[] {
  const editing = editingOf(game);
  if (!editing.reorder) {
    const detail = `In ${game.title}, a level's number is both its place and what players' progress refers to, so it cannot move.`;
    throw new CodedError('invalid', 'invalid-order', detail);
  }
  const [before, after] = [given.before, given.after].map((ids) => ids.map((id) => levelIdOf(game, id))) as [
    string[],
    string[],
  ];
  if (!isDeepStrictEqual(before.toSorted(), after.toSorted())) {
    throw new CodedError('invalid', 'invalid-order', 'after: must hold the levels of before, each once.');
  }
  const order = game.levels?.order(catalog.library) ?? [];
  const startOf = (run: string[]): number => {
    const start = order.indexOf(run[0] ?? '');
    return start >= 0 && run.every((id, index) => order[start + index] === id) ? start : -1;
  };
  if (startOf(after) >= 0) return [];
  const start = startOf(before);
  if (start < 0)
    throw new CodedError(
      'conflict',
      'level-changed',
      'The levels or their order have changed since. Look at them again.',
    );
  const ordered = order.toSpliced(start, after.length, ...after).map((id) => catalog.levels.get(id) as Level);
  return demand(editing.reorder(catalog.library, ordered));
}
