import type { Kysely } from 'kysely';
import { sampleConfidence, share } from '#analytics/index';
import { flagLeaving, type LeavingFlag } from '#analytics/leaving';
import type { LevelCard } from '#game/attempts';
import type { Concern } from '#protocol/analytics';
import type { LevelLeaving } from '#protocol/retention';
import { CodedError } from '../../errors';
import { query } from '../../projections/query';
import type { AttemptTables } from '../difficulty/attempts';
import { contextOf, type QueryContext, type Question } from '../question';
import { idleSince, leaversSlice, tallyLeavers, type LeaverTally } from './leavers';
import type { RetentionTables } from './tables';

type Schema = AttemptTables & RetentionTables;
type Judged = LevelCard & LeaverTally & LeavingFlag;

const UNREACHED: LeaverTally = { players: 0, pending: 0, leftUncleared: 0, leftCleared: 0 };

async function judgeLevels(context: QueryContext<Schema>, since: number): Promise<Judged[]> {
  const tallies = await tallyLeavers(context, since);
  const levels = context.levels.map((card) => ({ ...card, ...(tallies.get(card.level) ?? UNREACHED) }));
  const flags = flagLeaving(levels);
  return levels.map((level, index) => Object.assign(level, flags[index]));
}

export const leavingQuery = query(async (db: Kysely<Schema>, question: Question) => {
  const context = contextOf(db, question);
  if (!context.game.attempts) {
    const detail = `${question.game} has no levels for players to leave at. Try its retention.`;
    throw new CodedError('missing', 'no-levels', detail);
  }
  const since = await idleSince(context);
  const items = (await judgeLevels(context, since)).map((judged, index, all): LevelLeaving => {
    const { level, title, players, pending, leftUncleared, leftCleared, neighbours, flagged } = judged;
    const left = leftUncleared + leftCleared;
    const { value: rate, low, high } = share(left, players);
    return {
      level,
      title,
      players,
      pending,
      left,
      leftUncleared,
      leftCleared,
      rate,
      low,
      high,
      confidence: sampleConfidence(players),
      last: index === all.length - 1,
      neighbours,
      flagged,
      slice: leaversSlice.of({ level, since, group: 'left' }),
      unclearedSlice: leaversSlice.of({ level, since, group: 'uncleared' }),
      clearedSlice: leaversSlice.of({ level, since, group: 'cleared' }),
      playersSlice: leaversSlice.of({ level, since, group: 'players' }),
    };
  });
  return { items };
});

export const leavingConcernsQuery = query(async (db: Kysely<Schema>, question: Question) => {
  const context = contextOf(db, question);
  const levels = context.game.attempts ? await judgeLevels(context, await idleSince(context)) : [];
  return { items: levels.flatMap(concernIn) };
});

function concernIn({ level, title, players, flagged, lost, neighbours: expected }: Judged): Concern[] {
  const { value, low, high } = lost;
  if (!flagged || value === null || expected === null) return [];
  const confidence = sampleConfidence(players);
  return [
    { kind: 'leaving', level, title, value, low, high, expected, players, confidence, currentPar: null, par: null },
  ];
}
