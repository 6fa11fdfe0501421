import { sql } from 'kysely';
import { TRIGGER_RANGES, TRIGGERS, type Rules, type Trigger, type TriggerRule } from '#engines/wordplay/rules';
import type { Comparison, Measure, Named } from '#protocol/figures';
import { ratio } from '../../analytics/aggregates';
import { within } from '../../analytics/filter';
import { MAX_CHANGED_SHOWN, type ChangedMatch, type PartPreview } from '../../analytics/part';
import { stopIfAbandoned } from '../../workers/task';
import { flowsOf, readLedgers, type LedgerLine } from './coins';
import { countBoards, perDay, readActiveDays, readTimelines } from './history';
import { ITEM_NAMES, ITEMS, type Item } from './items';
import type { WordPlayContext } from './tables';
import { ASSUMPTION, type Timeline } from './timeline';
import { GRANTED_PER_DAY, MetTriggers, PER_DAY, TRIGGER_NAMES } from './trigger-funnel';

const PAYOUT_ASSUMPTION =
  'Coins are estimated: everyone finds the same words and buys the same hints whatever their balance, ' +
  'and each bonus pays what the real ones did on average.';

const EARNED = { key: 'coinsEarned', label: 'Coins gained per active player-day', ...PER_DAY };
const SPENT = { key: 'coinsSpent', label: 'Coins spent per active player-day', ...PER_DAY };

function metPerDay(trigger: Trigger): Named {
  return { key: `met:${trigger}`, label: `${TRIGGER_NAMES[trigger]} trigger met per active player-day`, ...PER_DAY };
}

/** A sum for each match, by its id. */
type ByMatch = Map<string, number>;

interface Scored {
  readonly totals: Record<string, number>;
  readonly measures: Record<string, Measure>;
  readonly metByMatch: ByMatch;
}

function priceOf(item: Item, rules: Rules): number | null {
  const { rule } = ITEMS[item];
  return rule && rules[rule];
}

type Ledgers = ReadonlyMap<string, readonly LedgerLine[]>;

/** A player may have coins and no active day, as after an import. */
function coinsOf(
  ledgers: Ledgers,
  activeDays: ReadonlyMap<string, number>,
  priced = (line: LedgerLine): LedgerLine => line,
): Pick<Scored, 'totals' | 'measures'> {
  const players = [...new Set([...activeDays.keys(), ...ledgers.keys()])].map((id) => ({
    ...flowsOf((ledgers.get(id) ?? []).map(priced)),
    days: activeDays.get(id) ?? 0,
  }));
  const coins: Pick<Scored, 'totals' | 'measures'> = { totals: {}, measures: {} };
  for (const [{ key }, flow] of [
    [EARNED, 'earned'],
    [SPENT, 'spent'],
  ] as const) {
    coins.totals[key] = Math.round(players.reduce((sum, player) => sum + player[flow], 0));
    coins.measures[key] = perDay(players.map((player) => ({ times: player[flow], days: player.days })));
  }
  return coins;
}

/** `reallyGranted` is how many bonuses the ledgers' stars and prizes came from. */
function score(
  timelines: ReadonlyMap<string, Timeline>,
  ledgers: Ledgers,
  reallyGranted: number,
  rules: Rules,
): Scored {
  const metByMatch: ByMatch = new Map();
  const players = Array.from(timelines, ([id, timeline]) => {
    stopIfAbandoned();
    const met = { streak: 0, pack: 0, speed: 0, daily: 0 };
    const granted = timeline.judge(rules, (index, trigger) => {
      met[trigger] += 1;
      const matchId = timeline.boardFrom(index);
      if (matchId) metByMatch.set(matchId, (metByMatch.get(matchId) ?? 0) + 1);
    });
    return { met, granted, id, days: timeline.activeDays };
  });
  const totals: Scored['totals'] = {};
  const measures: Scored['measures'] = {};
  const count = (name: string, key: string, timesOf: (player: (typeof players)[number]) => number): number => {
    measures[key] = perDay(players.map((player) => ({ times: timesOf(player), days: player.days })));
    return (totals[name] = Math.round(players.reduce((sum, player) => sum + timesOf(player), 0)));
  };
  for (const trigger of TRIGGERS) count(`${trigger}Met`, metPerDay(trigger).key, ({ met }) => met[trigger]);
  const granted = count('bonusesGranted', GRANTED_PER_DAY.key, (player) => player.granted);

  const coins = coinsOf(ledgers, new Map(players.map(({ id, days }) => [id, days])), (line) => {
    const scale = line.item === 'star' || line.item === 'grandPrize' ? (ratio(granted, reallyGranted) ?? 1) : 1;
    const price = priceOf(line.item, rules);
    return price === null ? line : { ...line, coins: line.times * price * scale };
  });
  return { totals: { ...totals, ...coins.totals }, measures: { ...measures, ...coins.measures }, metByMatch };
}

export async function preview(context: WordPlayContext, candidate: Rules): Promise<PartPreview> {
  const { rules } = context;
  const timelines = await readTimelines(context, { boards: true });
  const ledgers = await readLedgers(context);
  const reallyGranted = (await MetTriggers.read(context)).total('granted');
  const before = score(timelines, ledgers, reallyGranted, rules);
  const after = score(timelines, ledgers, reallyGranted, candidate);

  const repriced = ITEM_NAMES.filter((item) => priceOf(item, rules) !== priceOf(item, candidate));
  const changes = (rule: TriggerRule): boolean => rules[rule] !== candidate[rule];
  const retimed = (Object.keys(TRIGGER_RANGES) as TriggerRule[]).filter(changes);
  const touched = new Set<string>([
    ...retimed.map((rule) => metPerDay(rule === 'streakDays' ? 'streak' : 'speed').key),
    ...(retimed.length > 0 ? [GRANTED_PER_DAY.key] : []),
    ...repriced.map((item) => (ITEMS[item].sink ? SPENT : EARNED).key),
  ]);
  const figures = [metPerDay('speed'), metPerDay('streak'), GRANTED_PER_DAY, EARNED, SPENT]
    .map((named): Comparison => ({
      ...named,
      before: before.measures[named.key] as Measure,
      after: after.measures[named.key] as Measure,
      exact: named.key.startsWith('met:'),
    }))
    .sort((one, other) => Number(touched.has(other.key)) - Number(touched.has(one.key)));

  const byTriggers = differences(before.metByMatch, after.metByMatch);
  const byCoins = await repricedBoards(context, repriced, candidate);
  const changedIds = new Set([...byTriggers, ...byCoins].map(({ id }) => id));
  const rescored = {
    matches: await countBoards(context),
    players: timelines.size,
    changedMatches: changedIds.size,
    before: before.totals,
    after: after.totals,
    changed: await withLevels(context, byTriggers.length > 0 ? byTriggers : byCoins),
    changedLabel: byTriggers.length > 0 || repriced.length === 0 ? 'Triggers met' : 'Coins from the changed rules',
    changedIds: () => changedIds,
  };
  return { figures, assumption: `${ASSUMPTION} ${PAYOUT_ASSUMPTION}`, rescored };
}

type Difference = Omit<ChangedMatch, 'level'>;

function differences(before: ByMatch, after: ByMatch): Difference[] {
  return [...new Set([...before.keys(), ...after.keys()])]
    .map((id) => ({ id, before: before.get(id) ?? 0, after: after.get(id) ?? 0 }))
    .filter((match) => match.before !== match.after);
}

async function repricedBoards(
  { db, filter, rules }: WordPlayContext,
  items: readonly Item[],
  candidate: Rules,
): Promise<Difference[]> {
  if (items.length === 0) return [];
  const rows = await db
    .selectFrom('wordplay_ledger')
    .select(['entry', 'item', 'times'])
    .where(within(filter))
    .where('item', 'in', items)
    .where(sql<boolean>`entry not like '@%'`)
    .execute();
  const sums = (by: Rules): ByMatch => {
    const coins: ByMatch = new Map();
    for (const { entry, item, times } of rows) {
      const price = (priceOf(item as Item, by) ?? 0) * (ITEMS[item as Item].sink ? -1 : 1);
      coins.set(entry, (coins.get(entry) ?? 0) + times * price);
    }
    return coins;
  };
  return differences(sums(rules), sums(candidate));
}

/** The boards that change most. */
async function withLevels({ db }: WordPlayContext, all: Difference[]): Promise<ChangedMatch[]> {
  const size = ({ before, after }: Difference): number => Math.abs(after - before);
  const shown = all
    .sort((one, other) => size(other) - size(one) || (one.id < other.id ? -1 : 1))
    .slice(0, MAX_CHANGED_SHOWN);
  if (shown.length === 0) return [];
  const ids = shown.map(({ id }) => id);
  const boards = await db.selectFrom('matches').select(['id', 'level']).where('id', 'in', ids).execute();
  return shown.map((match) => ({ ...match, level: boards.find(({ id }) => id === match.id)?.level ?? null }));
}

/** The preview's figures as they really turned out. */
export async function observe(context: WordPlayContext): Promise<Record<string, Measure>> {
  const met = await MetTriggers.read(context);
  const activeDays = await readActiveDays(context);
  const { measures } = coinsOf(await readLedgers(context), activeDays);
  measures[GRANTED_PER_DAY.key] = met.perActiveDay(activeDays, 'granted');
  for (const trigger of TRIGGERS) measures[metPerDay(trigger).key] = met.perActiveDay(activeDays, 'met', trigger);
  return measures;
}
