import type { Kysely } from 'kysely';
import type { Concern, LevelDifficulty } from '#protocol/analytics';
import type { Section } from '#protocol/figures';
import { CodedError } from '../errors';
import type { audience, matches } from '../projections/matches/tables';
import { query } from '../projections/query';
import type { Tables } from '../projections/table';
import { analyticsOf } from './analytics-of';
import type { AttemptTables } from './difficulty/attempts';
import { cardOf, difficulties, tallyLevels } from './difficulty/difficulty';
import { commonDetail } from './difficulty/level-detail';
import { within } from './filter';
import type { Inquiry, Question } from './game-analytics';

type Db = Kysely<AttemptTables>;

/** As many as a level is compared with. */
const NEIGHBOURS = 3;

/** Each game knows its own tables; the frame passes the connection on without knowing them. */
export function inquiryOf<Schema>(db: Kysely<Schema>, question: Question): Inquiry {
  return { ...question, db: db as Kysely<unknown> };
}

export const audienceQuery = query(
  __filename,
  'audienceQuery',
  async (db: Kysely<Tables<typeof audience>>, game: string) => {
    const rows = await db
      .selectFrom('audience')
      .select(({ fn }) => ['population', fn.countAll<number>().as('players')])
      .where('game', '=', game)
      .groupBy('population')
      .execute();
    const count = (wanted: string): number => rows.find(({ population }) => population === wanted)?.players ?? 0;
    return { human: count('human'), simulated: count('simulated'), playtest: count('playtest') };
  },
);

/** Payouts under different rules are pooled only when that is asked for. */
export const bonusesQuery = query(
  __filename,
  'bonusesQuery',
  async (db: Kysely<Tables<typeof matches>>, question: Question & { pooled: boolean }) => {
    const { game, filter, pooled } = question;
    const analytics = analyticsOf(game);
    const played = await db
      .selectFrom('matches')
      .select('rules_version')
      .distinct()
      .where('game', '=', game)
      .where('status', '=', 'finished')
      .where(within({ ...filter, rulesVersion: undefined }))
      .orderBy('rules_version')
      .execute();
    const versionsPlayed = played.map(({ rules_version }) => rules_version);
    const mustChoose = versionsPlayed.length > 1 && !pooled && !analytics.splitsVersions;
    const rulesVersion = filter.rulesVersion ?? (mustChoose ? versionsPlayed.at(-1) : undefined);
    const bonuses = await analytics.bonuses(inquiryOf(db, { ...question, filter: { ...filter, rulesVersion } }));
    const scored = filter.rulesVersion === undefined ? versionsPlayed : [filter.rulesVersion];
    const rescores = !analytics.splitsVersions && scored.some((version) => version !== question.version);
    const sections = rescores ? await rescored(inquiryOf(db, question), bonuses.sections) : bonuses.sections;
    return { ...bonuses, sections, rulesVersion: rulesVersion ?? null, versionsPlayed };
  },
);

/**
 * A figure that previews and sweeps show too has their sample and their scoring, with what was paid beside it.
 * A chosen version is their sample already, and is asked about as it paid, so there the two change places.
 */
async function rescored(inquiry: Inquiry, sections: readonly Section[]): Promise<Section[]> {
  const { figures: previewed } = await analyticsOf(inquiry.game).preview(inquiry, inquiry.rules);
  return sections.map((section) => ({
    ...section,
    figures: section.figures.map((figure) => {
      const { key, label, unit, of, ...played } = figure;
      const now = previewed.find((comparison) => comparison.key === key)?.before;
      if (!now || (now.value === played.value && now.n === played.n)) return figure;
      if (inquiry.filter.rulesVersion !== undefined) return { ...figure, rescored: now };
      return { key, label, unit, of, slice: played.slice, ...now, played };
    }),
  }));
}

export const difficultyQuery = query(__filename, 'difficultyQuery', async (db: Db, question: Question) => {
  demandLevels(question);
  return { items: difficulties(question, await tallyLevels({ ...question, db })) };
});

export const levelQuery = query(__filename, 'levelQuery', async (db: Db, question: Question & { id: string }) => {
  demandLevels(question);
  const card = cardOf(question, question.id);
  const index = question.levels.indexOf(card);
  const levels = question.levels.slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS + 1);
  const tallyOf = await tallyLevels({ ...question, levels, db });
  const summary = difficulties({ ...question, levels }, tallyOf)[levels.indexOf(card)] as LevelDifficulty;
  const common = await commonDetail({ ...question, db }, card, tallyOf(card), summary);
  const own = await analyticsOf(question.game).level?.(inquiryOf(db, question), card);
  return {
    summary,
    figures: [...common.figures, ...(own?.figures ?? [])],
    charts: [...(own?.charts ?? []), ...common.charts],
  };
});

export const attentionQuery = query(
  __filename,
  'attentionQuery',
  async (db: Db, question: Question & { target: number }) => {
    const spikes = difficulties(question, await tallyLevels({ ...question, db })).flatMap(spikeIn);
    const own = (await analyticsOf(question.game).concerns?.(inquiryOf(db, question), question.target)) ?? [];
    const gap = ({ value, expected }: Concern): number => Math.abs(value - expected);
    return { items: [...spikes, ...own].sort((a, b) => gap(b) - gap(a)) };
  },
);

function spikeIn(row: LevelDifficulty): Concern[] {
  const { spike, level, title, difficulty: value, low, high, neighbours: expected, players, confidence } = row;
  if (!spike || value === null || expected === null) return [];
  return [
    { kind: 'spike', level, title, value, low, high, expected, players, confidence, currentPar: null, par: null },
  ];
}

function demandLevels({ game }: Question): void {
  if (analyticsOf(game).cards) return;
  throw new CodedError(
    'missing',
    'no-levels',
    `${game} has no levels, so it has no difficulty to show. Try its bonuses.`,
  );
}
