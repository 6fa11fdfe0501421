import { sql } from 'kysely';
import type { Population } from '#game/game';
import type { Chart, Figure, Section } from '#protocol/figures';
import { total } from '../../analytics/aggregates';
import { within } from '../../analytics/filter';
import { ITEM_NAMES, ITEMS, type Item } from './items';
import { coinSlice } from './slices';
import type { WordPlayContext } from './tables';

export interface LedgerLine {
  readonly item: Item;
  readonly times: number;
  /** Gained or spent, so never negative. */
  readonly coins: number;
}

async function readLedger({ db, filter }: WordPlayContext): Promise<LedgerLine[]> {
  const rows = await db
    .selectFrom('wordplay_ledger')
    .select(['item', total('times').as('times'), total('coins').as('coins')])
    .where(within(filter))
    .groupBy('item')
    .execute();
  return ITEM_NAMES.map((item) => {
    const { times = 0, coins = 0 } = rows.find((row) => row.item === item) ?? {};
    return { item, times, coins: Math.abs(coins) };
  });
}

/** Each player's lines, leaving out those that they have nothing on. */
export async function readLedgers({ db, filter }: WordPlayContext): Promise<Map<string, LedgerLine[]>> {
  const rows = await db
    .selectFrom('wordplay_ledger')
    .select(['player_id', 'item', total('times').as('times'), total('coins').as('coins')])
    .where(within(filter))
    .groupBy(['player_id', 'item'])
    .orderBy('player_id')
    .orderBy('item')
    .execute();
  const ledgers = new Map<string, LedgerLine[]>();
  for (const { player_id: id, item, times, coins } of rows) {
    ledgers.set(id, [...(ledgers.get(id) ?? []), { item: item as Item, times, coins: Math.abs(coins) }]);
  }
  return ledgers;
}

export function flowsOf(lines: readonly LedgerLine[]): { earned: number; spent: number } {
  const sum = (sinks: boolean): number =>
    lines.reduce((coins, line) => coins + (Boolean(ITEMS[line.item].sink) === sinks ? line.coins : 0), 0);
  return { earned: sum(false), spent: sum(true) };
}

/** These have no match behind them. */
const OFF_BOARD: readonly Item[] = ['gift', 'smallSpin', 'largeSpin', 'welcome', 'import', 'granted', 'takenBack'];

function flowChart(key: 'sources' | 'sinks', lines: readonly LedgerLine[], players: number): Chart {
  const sinks = key === 'sinks';
  return {
    key,
    label: sinks ? 'Where coins go' : 'Where coins come from',
    description: sinks ? 'A hint paid with a token costs no coins.' : undefined,
    unit: 'count',
    of: 'players',
    xLabel: sinks ? 'Sink' : 'Source',
    yLabel: 'Coins',
    n: players,
    layout: 'rows',
    bars: lines
      .filter(({ item, coins }) => Boolean(ITEMS[item].sink) === sinks && (coins > 0 || !ITEMS[item].rare))
      .sort((one, other) => other.coins - one.coins)
      .map(({ item, coins }) => ({
        label: ITEMS[item].label,
        value: coins,
        slice: OFF_BOARD.includes(item) ? undefined : coinSlice.of({ item }),
      })),
  };
}

async function netEver(db: WordPlayContext['db'], population: Population): Promise<number> {
  const query = db.selectFrom('wordplay_ledger').select(total('coins').as('net')).where('population', '=', population);
  return (await query.executeTakeFirstOrThrow()).net;
}

export async function coinSection(context: WordPlayContext, activePlayers: number): Promise<Section> {
  const { db, filter } = context;
  const { population, from, to, rulesVersion, without } = filter;
  const narrowed = (from ?? to ?? rulesVersion ?? without?.[0]) !== undefined;
  const lines = await readLedger(context);
  const flows = flowsOf(lines);
  const net = narrowed ? await netEver(db, population) : flows.earned - flows.spent;
  const wallets = await db
    .selectFrom('wordplay_wallets')
    .select([total('coins').as('coins'), sql<number>`count(*)`.as('players')])
    .where('population', '=', population)
    .executeTakeFirstOrThrow();
  const players = narrowed ? activePlayers : wallets.players;
  const figure = (key: string, label: string, value: number, n: number, of: string): Figure => {
    return { key, label, unit: 'count', of, value, n };
  };
  return {
    key: 'coins',
    title: 'Coins',
    description:
      'Over all time, coins gained less coins spent must equal what the wallets hold. That check ignores dates and versions.',
    figures: [
      figure('sources', 'Coins gained', flows.earned, players, 'players'),
      figure('sinks', 'Coins spent', flows.spent, players, 'players'),
      figure('wallets', 'Coins in wallets now', wallets.coins, wallets.players, 'wallets'),
      figure('unreconciled', 'Coins unaccounted for', net - wallets.coins, wallets.players, 'wallets'),
    ],
    charts: [flowChart('sources', lines, players), flowChart('sinks', lines, players)],
  };
}
