import { sql, type Kysely } from 'kysely';
import type { Concern, LevelDifficulty } from '#protocol/analytics';
import type { Section } from '#protocol/figures';
import type { AttemptTables } from '../analytics/difficulty/attempts';
import { difficulties, tallyCleanSolves, tallyLevels, type AttemptContext } from '../analytics/difficulty/difficulty';
import { commonDetail } from '../analytics/difficulty/level-detail';
import { within } from '../analytics/filter';
import { cardOf, contextOf, type QueryContext, type Question } from '../analytics/question';
import { CodedError } from '../errors';
import type { audience, matches, matchKinds } from '../projections/matches/tables';
import { query } from '../projections/query';
import type { Tables } from '../projections/table';
import { askParts, noAnalytics, partsOf, previewOf } from './parts';

type Db = Kysely<AttemptTables>;

/** As many as a level is compared with. */
const NEIGHBOURS = 3;

export const audienceQuery = query(async (db: Kysely<Tables<typeof audience>>, game: string) => {
  const rows = await db
    .selectFrom('audience')
    .select(({ fn }) => ['population', fn.countAll<number>().as('players')])
    .where('game', '=', game)
    .groupBy('population')
    .execute();
  const count = (wanted: string): number => rows.find(({ population }) => population === wanted)?.players ?? 0;
  return { human: count('human'), simulated: count('simulated'), playtest: count('playtest') };
});

/** Payouts under different rules are pooled only when that is asked for. */
export const bonusesQuery = query(
  async (db: Kysely<Tables<typeof matches | typeof matchKinds>>, question: Question & { pooled: boolean }) => {
    const { filter, pooled } = question;
    const { population, from, to } = filter;
    const context = contextOf(db, question);
    const played = await db
      .selectFrom('match_kinds')
      .select('rules_version')
      .distinct()
      .where('game', '=', question.game)
      .where('status', '=', 'finished')
      .where(within({ population }))
      .where(sql<boolean>`exists (select 1 from matches where kind = match_kinds.kind and ${within({ from, to })})`)
      .orderBy('rules_version')
      .execute();
    const versionsPlayed = played.map(({ rules_version }) => rules_version);
    const pools = partsOf(context.game).some(({ poolsVersions }) => poolsVersions);
    const ordinary = versionsPlayed.filter((version) => !question.armVersions.includes(version));
    const mustChoose = pools && !pooled && (versionsPlayed.length > 1 || ordinary.length < versionsPlayed.length);
    const rulesVersion = filter.rulesVersion ?? (mustChoose ? (ordinary.at(-1) ?? question.version) : undefined);
    const chosen = { ...context, filter: { ...filter, rulesVersion } };
    const parts = await askParts(chosen, (part) => part.bonuses?.(chosen));
    const sample = parts.find((part) => part.sample)?.sample;
    if (!sample) throw noAnalytics(context.game);
    const paid = parts.flatMap((part) => part.sections);
    const scored = filter.rulesVersion === undefined ? versionsPlayed : [filter.rulesVersion];
    const rescores = pools && scored.some((version) => version !== question.version);
    const sections = rescores ? await rescored(context, paid) : paid;
    return { ...sample, sections, rulesVersion: rulesVersion ?? null, versionsPlayed };
  },
);

/**
 * A figure that previews and sweeps show too has their sample and their scoring, with what was paid beside it.
 * A chosen version is their sample already, and is asked about as it paid, so there the two change places.
 */
async function rescored<Schema>(context: QueryContext<Schema>, sections: readonly Section[]): Promise<Section[]> {
  const { figures: previewed } = await previewOf(context, context.rules);
  return sections.map((section) => ({
    ...section,
    figures: section.figures.map((figure) => {
      const { key, label, unit, of, ...played } = figure;
      const now = previewed.find((comparison) => comparison.key === key)?.before;
      if (!now || (now.value === played.value && now.n === played.n)) return figure;
      if (context.filter.rulesVersion !== undefined) return { ...figure, rescored: now };
      return { key, label, unit, of, slice: played.slice, ...now, played };
    }),
  }));
}

export function contextWithLevels(db: Db, question: Question): AttemptContext {
  const context = contextOf(db, question);
  if (context.game.attempts) return context;
  const detail = `${question.game} has no levels, so it has no difficulty to show. Try its bonuses.`;
  throw new CodedError('missing', 'no-levels', detail);
}

export const difficultyQuery = query(async (db: Db, question: Question) => {
  const context = contextWithLevels(db, question);
  return { items: difficulties(context, await tallyLevels(context)) };
});

export const levelQuery = query(async (db: Db, question: Question & { id: string }) => {
  const context = contextWithLevels(db, question);
  const card = cardOf(context, question.id);
  const index = question.levels.indexOf(card);
  const levels = question.levels.slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS + 1);
  const tallyOf = await tallyLevels({ ...context, levels });
  const summary = difficulties({ ...context, levels }, tallyOf)[levels.indexOf(card)] as LevelDifficulty;
  const { figures, charts } = await commonDetail(context, card, tallyOf(card), summary);
  const own = await askParts(context, (part) => part.levelCharts?.(context, card));
  return { summary, figures, charts: [...own.flat(), ...charts] };
});

export const attentionQuery = query(async (db: Db, question: Question & { target: number }) => {
  const context = contextOf(db, question);
  const spikes = difficulties(context, await tallyCleanSolves(context)).flatMap(spikeIn);
  const own = await askParts(context, (part) => part.concerns?.(context, question.target));
  return { items: [...spikes, ...own.flat()] };
});

function spikeIn(row: LevelDifficulty): Concern[] {
  const { spike, level, title, difficulty: value, low, high, neighbours: expected, players, confidence } = row;
  if (!spike || value === null || expected === null) return [];
  return [
    { kind: 'spike', level, title, value, low, high, expected, players, confidence, currentPar: null, par: null },
  ];
}
