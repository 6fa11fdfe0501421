import type { Kysely } from 'kysely';
import { z } from 'zod';
import { decodePush, encodePush, PUSH_CODE } from '#engines/collapse/push-code';
import type { CollapseCard } from '#engines/collapse/statistics';
import type { CollapseTypes } from '#engines/collapse/types';
import type { CommonMove } from '#protocol/games/collapse';
import { BY_FIRST_ATTEMPT, ofFirstAttempts, rankOf, type AttemptTables } from '../../analytics/difficulty/attempts';
import { matchColumns } from '../../analytics/filter';
import { pack, unpack } from '../../analytics/packed';
import { cardOf, contextOf, type Question } from '../../analytics/question';
import { slice, type SliceScope } from '../../analytics/slice';
import type { Projection } from '../../projections/projection';
import { query } from '../../projections/query';
import { table, type Tables } from '../../projections/table';

/** The distinct pushes of each first attempt, in order and packed: see `encodePush`. */
const lines = table(
  'collapse_lines',
  { ...BY_FIRST_ATTEMPT.columns, rank: 'int', pushes: 'text' },
  { ...BY_FIRST_ATTEMPT.layout, rank: 'rank' },
);

type Schema = AttemptTables & Tables<typeof lines>;

export const pushesProjection: Projection<CollapseTypes, string[]> = {
  name: 'collapse-pushes',
  version: 1,
  serves: ({ id }) => id === 'collapse',
  tables: [lines],
  onStep({ events, before }, _, pushes = []) {
    for (const event of events) {
      if (event.type !== 'BlockSlid' || !before) continue;
      const code = encodePush(before.view.blocks, { direction: event.direction, ...event.from });
      if (!pushes.includes(code)) pushes.push(code);
    }
    return pushes;
  },
  onLatest(step, rows, pushes) {
    rows.put(lines, {
      board: step.after.start.boardHash,
      rank: rankOf(step),
      pushes: pack(pushes),
      ...matchColumns(step),
    });
  },
};

export const pushSlice = slice(
  'push',
  z.object({ level: z.string(), board: z.string(), push: z.string().regex(PUSH_CODE), at: z.enum(['start', 'any']) }),
  (scope: SliceScope<Schema>, { push, at, ...card }) =>
    ofFirstAttempts(scope, 'collapse_lines', card)
      .select('f.match_id')
      .where('pushes', 'like', `${at === 'start' ? '' : '%'}${pack([push])}%`),
);

/** Player ids are random, so the first in their order are a fair sample. */
const ATTEMPTS_LOOKED_AT = 10_000;
const OPENINGS_SHOWN = 8;
/** The commonest pushes, of which the solver is asked whether they are fatal. */
const SUSPECTS = 400;

type Counts = Map<string, { attempts: number; solved: number }>;

export const pushesQuery = query(async (db: Kysely<Schema>, asked: Question & { id: string }) => {
  const context = contextOf(db, asked);
  const { level, board, content } = cardOf(context, asked.id) as CollapseCard;
  const attempts = await ofFirstAttempts(context, 'collapse_lines', { level, board })
    .select(['pushes', 'solved'])
    .orderBy('f.player_id')
    .limit(ATTEMPTS_LOOKED_AT)
    .execute();

  const counts: Record<'start' | 'any', Counts> = { start: new Map(), any: new Map() };
  const add = (into: Counts, push: string, solved: number): void => {
    const sofar = into.get(push) ?? { attempts: 0, solved: 0 };
    into.set(push, { attempts: sofar.attempts + 1, solved: sofar.solved + solved });
  };
  for (const { pushes, solved } of attempts) {
    const codes = unpack<string>(pushes);
    if (codes[0]) add(counts.start, codes[0], solved);
    for (const code of codes) add(counts.any, code, solved);
  }
  const commonest = (at: 'start' | 'any', most: number): CommonMove[] =>
    [...counts[at]]
      .sort(([a, one], [b, other]) => other.attempts - one.attempts || (a < b ? -1 : 1))
      .slice(0, most)
      .map(([code, count]) => {
        const { blocks, push } = decodePush(code);
        const slice = pushSlice.of({ level, board, push: code, at });
        return { blocks: blocks.map(({ x, y, color }) => ({ x, y, color })), push, ...count, slice };
      });
  return {
    attempts: attempts.length,
    openings: commonest('start', OPENINGS_SHOWN),
    suspects: commonest('any', SUSPECTS),
    board: content.board,
  };
});
