import assert from 'node:assert/strict';
import { randomInt, randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Append } from '#game/append';
import { KibitzClient } from '#protocol/index';
import { eventually } from '../../support/eventually';

const THINK_MS = 40;
const PATIENCE_MS = 120_000;

interface Played {
  id: string;
  /** The id of each acknowledged command, by the step that its answer named. */
  acknowledged: Map<number, string>;
  /** The steps that each seat was shown. */
  seen: number[][];
}

export function coveredCells({ board }: { board: readonly string[] }) {
  return board.flatMap((line, row) => [...line].flatMap((cell, col) => (cell === '.' ? [{ row, col }] : [])));
}

/**
 * Pairs of players who play Mine-Seeker at random, match after match, with the ordinary client.
 * It also runs in a pod, where there is no jest.
 */
export async function startLoad(url: string, tables: number, thinkMs = THINK_MS) {
  const matches: Played[] = [];
  const clients = Array.from({ length: 2 * tables }, () => new KibitzClient({ url, retryForMs: PATIENCE_MS }));
  await Promise.all(clients.map((client) => client.createPlayer()));
  const moves = Array<number>(tables).fill(0);
  let ending = false;

  async function playMatch(table: number) {
    const seats = { red: clients[2 * table], blue: clients[2 * table + 1] };
    const match = await seats.red.start('mineseeker');
    const played: Played = { id: match.id, acknowledged: new Map(), seen: [[], []] };
    matches.push(played);
    const watches = [seats.red, seats.blue].map((seat, n) =>
      seat.watch(match.id, { after: 0, onStep: ({ seq }) => played.seen[n].push(seq) }),
    );
    const send = async (seat: KibitzClient, command) => {
      const commandId = randomUUID();
      const answer = await seat.send(match, { ...command, commandId });
      played.acknowledged.set(answer.seq, commandId);
      moves[table]++;
      return answer;
    };
    let answer = await send(seats.blue, { type: 'join' });
    while (answer.status !== 'finished') {
      if (!ending) await sleep(thinkMs);
      const cells = coveredCells(answer.view);
      answer = await send(seats[answer.view.turn!], { type: 'reveal', ...cells[randomInt(cells.length)] });
    }
    await eventually(() =>
      assert.deepEqual(
        played.seen.map((steps) => steps.at(-1)),
        [answer.seq, answer.seq],
      ),
    );
    for (const watch of watches) watch.stop();
  }

  const playing = Promise.all(
    moves.map(async (_, table) => {
      while (!ending) await playMatch(table);
    }),
  );
  playing.catch(() => {});

  function stop() {
    ending = true;
    for (const client of clients) client.close();
  }

  return {
    stop,
    /** Resolves once every table has made more moves, and fails if any player was refused. */
    goesOn() {
      const before = [...moves];
      const stalled = () => moves.filter((count, table) => count < before[table] + 5).length;
      return Promise.race([playing, eventually(() => assert.equal(stalled(), 0, 'A table has stalled.'))]);
    },
    /** Plays the open matches to their end. */
    async finish() {
      ending = true;
      await playing.finally(stop);
      return matches;
    },
  };
}

/** Every match finished, the log holds each acknowledged move once and nothing else, and both seats saw each once. */
export function expectNothingLostOrDoubled(matches: Played[], log: Append[]) {
  const games = log.filter(({ stream }) => stream.startsWith('mineseeker-'));
  assert.equal(new Set(games.map(({ stream }) => stream)).size, matches.length);
  for (const { id, acknowledged, seen } of matches) {
    const [, ...steps] = games.filter(({ events }) => events[0].step?.matchId === id);
    const moves = steps.filter(({ actor }) => actor !== 'system');
    assert.deepEqual(
      moves.map(({ events, commandId }) => [events[0].step!.seq, commandId]),
      [...acknowledged],
    );
    assert.equal(steps.at(-1)!.events[0].step!.status, 'finished');
    const everyStep = steps.map((_, n) => n + 1);
    assert.deepEqual(seen, [everyStep, everyStep]);
  }
}
