import { hasBonusWaiting } from '#engines/wordplay/career';
import type { WordPlayEvent } from '#engines/wordplay/events';
import { holdsAllStars } from '#engines/wordplay/stars';
import type { WordPlayTypes } from '#engines/wordplay/types';
import type { Population } from '#game/game';
import { pack } from '../../analytics/packed';
import type { CareerChange, Projection, Rows } from '../../projections/projection';
import type { RowOf } from '../../projections/table';
import { itemsOf, type Item } from './items';
import { FLAGS, type Carried, type StoredMoment } from './moment';
import { ledger, moments, triggers, wallets } from './tables';

type Change = CareerChange<WordPlayTypes>;
type TriggerRow = RowOf<typeof triggers>;

/** Bounds the memory of a player who visits for months and opens no board. */
const MAX_UNPLACED = 30;

interface Memory {
  population: Population;
  /** The newest version that the career has recorded. */
  rulesVersion: number;
  /** Some solved level could be a bonus board. */
  canOffer: boolean;
  /** The row of the trigger whose bonus is offered or active. */
  granted: TriggerRow | null;
  lastBoard: string | null;
  /** Triggers met outside any board, which go to the next one played. Until then they have the last. */
  unplaced: TriggerRow[];
}

/** What spans a player's boards: the coin ledger, triggers, and the timeline that previews judge again. */
export const careersProjection: Projection<WordPlayTypes, unknown, Memory> = {
  name: 'wordplay-careers',
  version: 5,
  serves: ({ id }) => id === 'wordplay',
  tables: [ledger, wallets, triggers, moments],

  onCareer(change: Change, rows: Rows, known: Memory | undefined): Memory {
    const memory = known ?? {
      population: 'human',
      rulesVersion: 0,
      canOffer: false,
      granted: null,
      lastBoard: null,
      unplaced: [],
    };
    const versionBefore = memory.rulesVersion;
    for (const { event } of change.events) {
      if ('population' in event) memory.population = event.population;
      if ('rulesVersion' in event) memory.rulesVersion = event.rulesVersion;
    }
    putCoins(change, rows, memory);
    putTriggers(change, rows, memory);
    putMoment(change, rows, memory, memory.rulesVersion !== versionBefore);
    return memory;
  },
};

function putCoins({ playerId, revision, at, events, steps }: Change, rows: Rows, memory: Memory): void {
  const { population } = memory;
  let lastItem: Item = 'smallSpin';
  for (const { event, matchId } of events) {
    const step = steps.find((candidate) => candidate.matchId === matchId);
    const put = (item: Item, times: number, coins: number): void =>
      rows.put(ledger, {
        population,
        item,
        player_id: playerId,
        entry: matchId ?? `@${playerId}.${revision}`,
        rules_version: step?.after.rulesVersion ?? memory.rulesVersion,
        started_at: step?.startedAt ?? at,
        times,
        coins,
      });
    for (lastItem of itemsOf(event, step)) put(lastItem, 1, event.type === 'SaveImported' ? event.coinsAdded : 0);
    if (event.type === 'CoinsChanged') put(event.reason === 'spin' ? lastItem : event.reason, 0, event.amount);
    const coins = event.type === 'CoinsChanged' ? event.balance : event.type === 'SaveImported' ? event.coins : null;
    if (coins !== null) rows.put(wallets, { population, player_id: playerId, coins });
  }
}

function putTriggers({ playerId, revision, at, events, steps }: Change, rows: Rows, memory: Memory): void {
  const board = steps.at(-1)?.matchId;
  if (board) {
    for (const row of memory.unplaced.splice(0)) rows.put(triggers, { ...row, match_id: board });
    memory.lastBoard = board;
  }
  const put = (row: Omit<TriggerRow, 'match_id'>, matchId: string | null): TriggerRow => {
    const placed = { ...row, match_id: matchId ?? memory.lastBoard };
    rows.put(triggers, placed);
    const others = memory.unplaced.filter((other) => other.revision !== row.revision);
    memory.unplaced = board ? others : [...others, placed].slice(-MAX_UNPLACED);
    return placed;
  };

  for (const [index, { event, matchId }] of events.entries()) {
    if (event.type === 'BonusOffered' || event.type === 'TriggerDropped') {
      const met = {
        population: memory.population,
        player_id: playerId,
        revision: revision + index,
        rules_version: memory.rulesVersion,
        met_at: at,
        kind: event.trigger,
        fate: event.type === 'BonusOffered' ? 'offered' : event.reason,
      };
      const row = put(met, matchId);
      if (event.type === 'BonusOffered') memory.granted = row;
    }
    const fate = bonusStatusAfter(event);
    if (fate && memory.granted) {
      put({ ...memory.granted, fate }, matchId);
      if (fate !== 'active') memory.granted = null;
    }
  }
}

function bonusStatusAfter(event: WordPlayEvent): 'active' | 'completed' | 'forfeited' | null {
  if (event.type === 'BonusForfeited') return 'forfeited';
  if (event.type === 'BoardStarted' && event.mode === 'bonus') return 'active';
  return event.type === 'BoardSolved' && event.mode === 'bonus' ? 'completed' : null;
}

function flagsOf(event: WordPlayEvent): number {
  switch (event.type) {
    case 'DayVisited':
      return FLAGS.newDay | (event.bridged ? FLAGS.bridged : 0);
    case 'LevelReached':
      return FLAGS.frontierSolved;
    case 'TriggerMet':
      return event.trigger === 'pack' || event.trigger === 'daily' ? FLAGS[event.trigger] : 0;
    case 'BonusForfeited':
      return FLAGS.bonusEnded;
    case 'BoardSolved':
      return event.mode === 'bonus' ? FLAGS.bonusEnded : 0;
    default:
      return 0;
  }
}

/** Whether some solved level could be a bonus board. Where a trigger was met, its fate tells. */
function canOfferAfter({ events, steps, after }: Change, before: boolean): boolean {
  const board = steps.at(-1)?.after;
  const solved = board?.view.mode === 'regular' && board.view.outcome === 'solved';
  let canOffer = before || (solved && holdsAllStars(board.level.placements));
  for (const { event } of events) {
    if (event.type === 'SaveImported') canOffer ||= after.solved.length > 0;
    if (event.type === 'BonusOffered') canOffer = true;
    if (event.type === 'TriggerDropped' && event.reason === 'no-level') canOffer = false;
  }
  return canOffer;
}

function carriedBy({ streak, savedStreak, solveTimes, bonus }: WordPlayEvent<'SaveImported'>): Carried {
  return { streak, savedStreak, solveTimes: [...solveTimes], offered: bonus !== null };
}

/** A career's first command under new rules is kept too, so that its day counts for that version. */
function putMoment(change: Change, rows: Rows, memory: Memory, newRules: boolean): void {
  const { at, after, revision } = change;
  const events = change.events.map(({ event }) => event);
  const imported = events.find((event) => event.type === 'SaveImported');
  memory.canOffer = canOfferAfter(change, memory.canOffer);

  const happened = events.reduce((flags, event) => flags | flagsOf(event), 0);
  if (happened === 0 && !imported && !newRules) return;
  const solvedAt = events.find((event) => event.type === 'LevelReached')?.solvedAt ?? at;
  const date = imported ? null : after.streak.date;
  const flags = happened | (memory.canOffer ? FLAGS.canOffer : 0) | (hasBonusWaiting(after) ? FLAGS.bonusWaiting : 0);
  const matchId = change.steps.at(-1)?.matchId ?? null;
  const moment: StoredMoment = [revision, solvedAt, date, flags, imported ? carriedBy(imported) : null];
  const whose = { population: memory.population, player_id: change.playerId, rules_version: memory.rulesVersion };
  rows.put(moments, { revision, played_at: at, local_date: date, moment: pack(moment), match_id: matchId, ...whose });
}
