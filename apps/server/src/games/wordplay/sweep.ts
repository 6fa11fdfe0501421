import { TRIGGER_RANGES, type TriggerRule } from '#engines/wordplay/rules';
import type { Sweep } from '../../analytics/game-analytics';
import { perDay, readTimelines } from './history';
import type { WordPlayInquiry } from './tables';
import { ASSUMPTION } from './timeline';
import { GRANTED_PER_DAY } from './trigger-funnel';

export async function sweep(inquiry: WordPlayInquiry, rule: TriggerRule): Promise<Sweep> {
  const timelines = [...(await readTimelines(inquiry)).values()];
  const { min, max } = TRIGGER_RANGES[rule];
  const { speedLevels, speedWindowMinutes, streakDays } = inquiry.rules;
  const curve = Array.from({ length: max - min + 1 }, (_, step) => {
    const threshold = min + step;
    const rules = { speedLevels, speedWindowMinutes, streakDays };
    rules[rule] = threshold;
    const players = timelines.map((timeline) => ({ times: timeline.judge(rules).granted, days: timeline.activeDays }));
    return { threshold, ...perDay(players) };
  });
  const { label, unit, of } = GRANTED_PER_DAY;
  return { label, unit, of, players: timelines.length, assumption: ASSUMPTION, curve };
}
