import type { Actor, Game, GameTypes } from '#game/game';
import { SYSTEM } from '#game/game';
import { InMemoryGame } from '#game/in-memory';
import type { TextFile } from '#game/levels';
import { seededRandom } from '#game/random';
import { unwrap } from '#game/refusal';
import { lookAt } from '#game/stream';

export const person = (id: string, skipsLocks = true): Actor => ({ id, kind: 'human', timeZone: 'UTC', skipsLocks });

/** A kit's game in memory, with its inline levels published. */
export function inMemory<T extends GameTypes>(game: Game<T>, rules: object = {}, seed = 1) {
  const files = Array.isArray(game.files?.levels) ? (game.files.levels as TextFile[]) : [];
  const library = game.levels?.index(unwrap(game.levels.read(files, [])).levels) ?? null;
  const published = { rules: { ...game.defaultRules, ...rules }, rulesVersion: 1, library };
  return new InMemoryGame(game, published, seededRandom(seed), 1_000_000);
}

/** A table of people called p0, p1 and so on, with every seat taken. */
export function seated(game: Game<any>, seats: number, options: object = {}, seed = 1) {
  const memory = inMemory(game, {}, seed);
  const { id } = unwrap(memory.start(person('p0'), { seats, ...options }));
  for (let seat = 1; seat < seats; seat++) unwrap(memory.send(person(`p${seat}`), id, { type: 'join' }));
  return tableIn(game, memory, id);
}

export function tableIn(game: Game<any>, memory: InMemoryGame<any>, id: string) {
  const look = (seat: number) => lookAt(game, memory.match(id), `p${seat}`);
  const send = (seat: number, command: object) => memory.send(person(`p${seat}`), id, command);
  return {
    memory,
    id,
    look,
    send,
    /** Makes the seat's first legal move. */
    move: (seat: number) => unwrap(send(seat, look(seat).moves[0])),
    summary: () => game.summary(memory.match(id)),
    due: () => game.due!(memory.match(id)),
    /** Moves the clock on to what is due, and does it as the scheduler would. */
    attend() {
      const due = game.due!(memory.match(id))!;
      memory.now = due.at;
      if ('botId' in due) {
        const { view, moves } = lookAt(game, memory.match(id), due.botId);
        const command = game.bot!(view, due.botId, seededRandom(due.at), moves);
        return unwrap(memory.send({ ...person(due.botId), kind: 'simulated' }, id, command));
      }
      if (due.start) unwrap(memory.start(SYSTEM, due.start.options, due.start.matchId));
      return unwrap(memory.send(SYSTEM, id, due.command));
    },
  };
}
