import { clusteredMeanOf } from '#analytics/rates';
import type { Sweep } from '../../analytics/part';
import { stopIfAbandoned } from '../../workers/task';
import { readTimelines } from './history';
import type { WordPlayContext } from './tables';
import { ASSUMPTION } from './timeline';
import { GRANTED_PER_DAY } from './trigger-funnel';

export async function sweep(context: WordPlayContext, rule: string, values: readonly number[]): Promise<Sweep> {
  const timelines = [...(await readTimelines(context)).values()];
  const { speedLevels, speedWindowMinutes, streakDays } = context.rules;
  const candidates = values.map((value) => ({ speedLevels, speedWindowMinutes, streakDays, [rule]: value }));
  const granted = values.map(() => new Float64Array(timelines.length));
  for (const [player, timeline] of timelines.entries()) {
    stopIfAbandoned();
    timeline.judgeEach(candidates, (bonuses, value) => ((granted[value] as Float64Array)[player] = bonuses));
  }
  const days = Float64Array.from(timelines, ({ activeDays }) => activeDays);
  const curve = values.map((threshold, value) => ({
    threshold,
    ...clusteredMeanOf(granted[value] as Float64Array, days),
  }));
  const { label, unit, of } = GRANTED_PER_DAY;
  return { label, unit, of, players: timelines.length, assumption: ASSUMPTION, curve };
}
