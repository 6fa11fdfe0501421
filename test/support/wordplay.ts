import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { CareerCommand, Command, Start } from '#engines/wordplay/commands';
import { wordplay } from '#engines/wordplay/game';
import type { Level, Placement } from '#engines/wordplay/levels/level';
import { indexLevels } from '#engines/wordplay/levels/library';
import { DEFAULT_RULES, type Rules } from '#engines/wordplay/rules';
import { readSaves } from '#engines/wordplay/saves/read';
import type { Actor } from '#game/game';
import { InMemoryGame } from '#game/in-memory';
import { careerStream } from '#game/match-id';
import { seededRandom } from '#game/random';
import { unwrap } from '#game/refusal';

export const NOON = Date.UTC(2026, 0, 15, 12);

export const shippedLevels = () =>
  wordplay.levels!.shipped((path) =>
    readFileSync(join(__dirname, '../../libs/engines/wordplay/content', path), 'utf8'),
  );

export function place(word: string, row: number, col: number, direction: 'across' | 'down'): Placement {
  return { word, row, col, direction, standalone: false };
}

/**
 *     STONE
 *     E  O
 *     T  TEN
 *        E
 */
export const STONE = [
  place('STONE', 0, 0, 'across'),
  place('SET', 0, 0, 'down'),
  place('NOTE', 0, 3, 'down'),
  place('TEN', 2, 3, 'across'),
];
export const COIN_WORD = { ...place('NEST', 5, 0, 'across'), standalone: true };
const BONUS_WORDS = ['ONSET', 'NOSE', 'TONE', 'TOES', 'NET', 'NOT', 'ONE', 'SON', 'TON', 'TOE', 'SENT', 'ONES'];

export function stoneLevel(number: number, more: Partial<Level> = {}): Level {
  const { placements = STONE } = more;
  const words = placements.map(({ word }) => word);
  return {
    id: String(number),
    number,
    letters: 'STONE',
    words,
    bonusWords: BONUS_WORDS,
    group: 'Hills',
    pack: 'Flint',
    placements,
    ...more,
  };
}

/** Levels from 1 on, all with the same board, in packs of `packSize`. */
export function stoneLevels(count: number, packSize = count): Level[] {
  return Array.from({ length: count }, (_, index) =>
    stoneLevel(index + 1, { pack: `Pack ${Math.floor(index / packSize)}` }),
  );
}

interface Setup extends Partial<Actor> {
  levels?: readonly Level[];
  rules?: Partial<Rules>;
  seed?: number;
  now?: number;
}

/** One player at an in-memory table, which judges as the server does. */
export function sitDown({ levels = stoneLevels(30), rules, seed = 1, now = NOON, ...who }: Setup = {}) {
  const published = { rules: { ...DEFAULT_RULES, ...rules }, rulesVersion: 1, library: indexLevels(levels) };
  const table = new InMemoryGame(wordplay, published, seededRandom(seed), now);
  const actor: Actor = { id: 'ann', kind: 'human', timeZone: 'UTC', skipsLocks: false, ...who };

  const open = (options: Start = {}) => {
    let seen = unwrap(table.start(actor, options));
    const attempt = (command: Command) => {
      const result = table.send(actor, seen.id, command);
      if (result.ok) seen = result.value;
      return result;
    };
    const send = (command: Command) => unwrap(attempt(command));
    const type = (...words: string[]) => words.map((word) => send({ type: 'word', word })).at(-1)!;
    return {
      id: seen.id,
      get view() {
        return seen.view;
      },
      attempt,
      send,
      type,
      target: (row: number, col: number) => send({ type: 'target', row, col }),
      solve() {
        const { words } = table.published.library.levels.get(seen.view.level)!;
        for (const word of words) if (!seen.view.found.includes(word)) type(word);
        return seen;
      },
    };
  };

  return {
    table,
    actor,
    open,
    start: (options: Start) => table.start(actor, options),
    tell: (command: CareerCommand | 'visit' | 'claimGift' | 'spin') =>
      table.sendToCareer(actor, typeof command === 'string' ? { type: command } : command),
    importSave(fields: object) {
      const { save } = unwrap(readSaves([{ name: 'save.json', text: JSON.stringify(fields) }]));
      return unwrap(table.sendToCareer(actor, { type: 'importSave', save }));
    },
    career: () => table.career(actor),
    state: () => table.state(careerStream('wordplay', actor.id)),
    solveLevels(count: number, msEach = 0) {
      for (let solved = 0; solved < count; solved++) {
        table.now += msEach;
        open().solve();
      }
    },
    events: (type?: string): any[] =>
      table.log
        .flatMap(({ events }) => events.map(({ event }) => event))
        .filter((event) => !type || event.type === type),
    publish(changes: Partial<Rules>, newLevels?: readonly Level[]) {
      const { rules: old, rulesVersion, library } = table.published;
      table.published = {
        rules: { ...old, ...changes },
        rulesVersion: rulesVersion + 1,
        library: newLevels ? indexLevels(newLevels) : library,
      };
    },
  };
}
