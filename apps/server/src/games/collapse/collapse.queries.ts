import type { Kysely } from 'kysely';
import { decodePush } from '#engines/collapse/push-code';
import type { CommonMove } from '#protocol/analytics';
import { cardOf } from '../../analytics/difficulty/difficulty';
import type { Question } from '../../analytics/game-analytics';
import { query } from '../../projections/query';
import { firstLines } from './first-lines';
import { advisePars } from './par';
import { pushSlice } from './slices';
import type { CollapseInquiry, CollapseTables } from './tables';

type Db = Kysely<CollapseTables>;

/** Player ids are random, so the first in their order are a fair sample. */
const ATTEMPTS_LOOKED_AT = 10_000;
const OPENINGS_SHOWN = 8;
/** The commonest pushes, of which the solver is asked whether they are fatal. */
const SUSPECTS = 400;

function inquiryOf(db: Db, question: Question): CollapseInquiry {
  return { ...question, db } as CollapseInquiry;
}

/** Of one level when `level` is given. */
export const parsQuery = query(
  __filename,
  'parsQuery',
  async (db: Db, asked: Question & { target: number; level?: string }) => {
    const levels = asked.level === undefined ? asked.levels : [cardOf(asked, asked.level)];
    return { target: asked.target, items: await advisePars(inquiryOf(db, { ...asked, levels }), asked.target) };
  },
);

type Counts = Map<string, { attempts: number; solved: number }>;

export const pushesQuery = query(__filename, 'pushesQuery', async (db: Db, asked: Question & { id: string }) => {
  const inquiry = inquiryOf(db, asked);
  const { level, board, content } = cardOf(inquiry, asked.id);
  const lines = await firstLines(inquiry, level, board)
    .select(['pushes', 'solved'])
    .orderBy('f.player_id')
    .limit(ATTEMPTS_LOOKED_AT)
    .execute();

  const counts: Record<'start' | 'any', Counts> = { start: new Map(), any: new Map() };
  const add = (into: Counts, push: string, solved: number): void => {
    const sofar = into.get(push) ?? { attempts: 0, solved: 0 };
    into.set(push, { attempts: sofar.attempts + 1, solved: sofar.solved + solved });
  };
  for (const { pushes, solved } of lines) {
    const codes = pushes.split(' ').filter(Boolean);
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
    attempts: lines.length,
    openings: commonest('start', OPENINGS_SHOWN),
    suspects: commonest('any', SUSPECTS),
    board: content.board,
  };
});
