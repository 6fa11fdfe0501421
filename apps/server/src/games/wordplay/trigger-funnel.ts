import { sql } from 'kysely';
import { clusteredShare } from '#analytics/index';
import { DROP_REASONS, type DropReason } from '#engines/wordplay/events';
import { TRIGGERS, type Trigger } from '#engines/wordplay/rules';
import type { Bar, Figure, Measure, Section } from '#protocol/figures';
import { within } from '../../analytics/filter';
import { perDay } from './history';
import { STAGES, triggerSlice, type Stage } from './slices';
import type { WordPlayContext } from './tables';

export const TRIGGER_NAMES: Readonly<Record<Trigger, string>> = {
  streak: 'Streak',
  pack: 'Pack',
  speed: 'Speed',
  daily: 'Daily',
};

export const PER_DAY = { unit: 'number', of: 'active player-days' } as const;
export const GRANTED_PER_DAY = { key: 'granted', label: 'Bonuses granted per active player-day', ...PER_DAY };

const FUNNEL = { met: 'Met', granted: 'Granted', opened: 'Opened', completed: 'Completed', forfeited: 'Forfeited' };

const DROP_NAMES: Readonly<Record<DropReason, string>> = {
  'bonus-offered': 'A bonus was waiting',
  'bonus-active': 'A bonus was being played',
  'no-level': 'No solved level was large enough',
};

interface Count {
  readonly player_id: string;
  readonly kind: string;
  readonly fate: string;
  readonly times: number;
}

/** The triggers that were really met, counted by player. */
export class MetTriggers {
  private constructor(private readonly counts: readonly Count[]) {}

  static async read({ db, filter }: WordPlayContext): Promise<MetTriggers> {
    const counts = await db
      .selectFrom('wordplay_triggers')
      .select(['player_id', 'kind', 'fate', sql<number>`count(*)`.as('times')])
      .where(within(filter, 'met_at'))
      .groupBy(['player_id', 'kind', 'fate'])
      .orderBy('player_id')
      .execute();
    return new MetTriggers(counts);
  }

  total(stage: Stage, trigger?: Trigger): number {
    return this.at(stage, trigger).reduce((sum, { times }) => sum + times, 0);
  }

  /** The share of those at one stage that reached a later one. */
  passing(from: Stage, to: Stage): Measure {
    const reached = this.byPlayer(to);
    return clusteredShare(
      [...this.byPlayer(from)].map(([id, trials]) => ({ successes: reached.get(id) ?? 0, trials })),
    );
  }

  perActiveDay(activeDays: ReadonlyMap<string, number>, stage: Stage, trigger?: Trigger): Measure {
    const times = this.byPlayer(stage, trigger);
    const players = [...activeDays].map(([id, days]) => ({ times: times.get(id) ?? 0, days }));
    return { ...perDay(players), slice: triggerSlice.of({ stage, trigger }) };
  }

  private byPlayer(stage: Stage, trigger?: Trigger): Map<string, number> {
    const players = new Map<string, number>();
    for (const { player_id: id, times } of this.at(stage, trigger)) players.set(id, (players.get(id) ?? 0) + times);
    return players;
  }

  private at(stage: Stage, trigger?: Trigger): Count[] {
    const fates: readonly string[] = STAGES[stage];
    return this.counts.filter(({ kind, fate }) => kind === (trigger ?? kind) && fates.includes(fate));
  }
}

export function triggerSection(met: MetTriggers, activeDays: ReadonlyMap<string, number>): Section {
  const passing = (from: Stage, to: Stage, label: string, of: string): Figure => ({
    key: `${to}Share`,
    label,
    unit: 'share',
    of,
    ...met.passing(from, to),
    slice: triggerSlice.of({ stage: to }),
  });
  const bar = (trigger: Trigger, stage: Stage, series: string): Bar => ({
    label: TRIGGER_NAMES[trigger],
    series,
    value: met.total(stage, trigger),
    slice: triggerSlice.of({ stage, trigger }),
  });
  const axes = { unit: 'count', of: 'triggers met', xLabel: 'Trigger', yLabel: 'Times', n: met.total('met') } as const;
  return {
    key: 'triggers',
    title: 'Bonus triggers',
    description: 'A trigger that is met grants a bonus puzzle, unless the player has one already.',
    figures: [
      { ...GRANTED_PER_DAY, ...met.perActiveDay(activeDays, 'granted') },
      passing('met', 'granted', 'Triggers that granted a bonus', 'triggers met'),
      passing('granted', 'opened', 'Bonuses opened', 'bonuses granted'),
      passing('opened', 'completed', 'Bonuses completed', 'bonuses opened'),
    ],
    charts: [
      {
        key: 'funnel',
        label: 'From trigger to finished puzzle',
        ...axes,
        layout: 'columns',
        bars: TRIGGERS.flatMap((trigger) =>
          Object.entries(FUNNEL).map(([stage, name]) => bar(trigger, stage as Stage, name)),
        ),
      },
      {
        key: 'dropped',
        label: 'Why triggers were dropped',
        ...axes,
        of: 'triggers dropped',
        n: met.total('met') - met.total('granted'),
        layout: 'stacked',
        bars: TRIGGERS.flatMap((trigger) => DROP_REASONS.map((reason) => bar(trigger, reason, DROP_NAMES[reason]))),
      },
    ],
  };
}
