import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { boardKey, COLORS, type Board, type Move } from '#engines/collapse/board';
import { collapse } from '#engines/collapse/game';
import { boardAfter, legalPushes } from '#engines/collapse/push';
import { solve } from '#engines/collapse/solver';
import type { Actor } from '#game/game';
import { InMemoryGame } from '#game/in-memory';
import { seededRandom } from '#game/random';
import { unwrap } from '#game/refusal';

export const CONTENT = join(__dirname, '../../libs/engines/collapse/content');
export const SHIPPED = collapse.levels.shipped((path) => readFileSync(join(CONTENT, path), 'utf8'));

export const PLAYER: Actor = { id: 'player0000000001', kind: 'human', timeZone: 'UTC', skipsLocks: false };

/** Reads rows such as `R.#/..B`: a wall is `#`, and a block is its colour's initial. */
export function boardFrom(diagram: string, merging = true): Board {
  const rows = diagram.split('/');
  const cells = rows.flatMap((row, y) => [...row].map((letter, x) => ({ letter, x, y })));
  const blocks = cells.flatMap(({ letter, x, y }) => {
    const color = COLORS.find((name) => name[0].toUpperCase() === letter);
    return color ? [{ x, y, color }] : [];
  });
  return {
    width: rows[0].length,
    height: rows.length,
    merging,
    walls: cells.filter(({ letter }) => letter === '#').map(({ x, y }) => ({ x, y })),
    blocks: blocks.map((block, index) => ({ id: index + 1, ...block })),
  };
}

export function levelFile(diagram: string, fields: object = {}) {
  const { width, height, blocks, walls } = boardFrom(diagram);
  return {
    id: 'w2_13',
    world: 2,
    level: 13,
    grid: { width, height },
    blocks: blocks.map(({ x, y, color }) => ({ x, y, color })),
    walls,
    objective: { type: 'clear_all' },
    par: 9,
    ...fields,
  };
}

export const asFile = (content: unknown, name = 'level.json') => ({ name, text: JSON.stringify(content) });

export function bestLine(board: Board): readonly Move[] {
  const solution = solve(board);
  if (solution.verdict !== 'solvable') throw new Error(`The board is ${solution.verdict}.`);
  return solution.line;
}

/** The fewest moves by plain breadth-first search over the engine's own pushes; null when there is no solution. */
export function breadthFirst(start: Board, { mayMerge = true } = {}): number | null {
  const seen = new Set([boardKey(start)]);
  for (let layer = [start], moves = 1; layer.length > 0; moves++) {
    const next: Board[] = [];
    for (const board of layer) {
      for (const { events } of legalPushes(board)) {
        if (!mayMerge && events[1]?.type === 'BlocksMerged') continue;
        const after = boardAfter(board, events);
        if (after.blocks.length === 0) return moves;
        if (seen.size < seen.add(boardKey(after)).size) next.push(after);
      }
    }
    layer = next;
  }
  return null;
}

export function newTable(levels = SHIPPED, rules = collapse.defaultRules) {
  return new InMemoryGame(
    collapse,
    { rules, rulesVersion: 1, library: collapse.levels.index(levels) },
    seededRandom(1),
  );
}

/** Starts an attempt at a one-off level. `play('0,0 right', 'undo')` gives the answer to the last command. */
export function attemptAt(diagram: string, fields: object = {}) {
  const { levels } = unwrap(collapse.levels.read([asFile(levelFile(diagram, fields))], []));
  const table = newTable(levels, { ...collapse.defaultRules, unlockStars: {} });
  const started = unwrap(table.start(PLAYER, { level: levels[0].id }));
  const send = (text: string) => {
    const [, x, y, direction] = /^(\d),(\d) (\w+)$/.exec(text) ?? [];
    const command = direction ? { type: 'push', x: Number(x), y: Number(y), direction } : { type: text };
    return table.send(PLAYER, started.id, collapse.schemas.command.parse(command));
  };
  const play = (...commands: string[]) => commands.map((command) => unwrap(send(command))).at(-1);
  return { table, started, send, play };
}
