import type { Append } from '#game/append';
import type { RulesScheduled, ScheduleEnding } from '#game/catalog';

export interface Schedule extends Omit<RulesScheduled, 'type'>, Pick<Append, 'commandId' | 'digest'> {
  readonly status: 'upcoming' | 'active' | ScheduleEnding;
  readonly reason: string | null;
  readonly startVersion: number | null;
  readonly endVersion: number | null;
}

/** Whether it will still change the rules. */
export function isOpen({ status }: Schedule): boolean {
  return status === 'upcoming' || status === 'active';
}

export function openSchedules({ schedules }: { readonly schedules: readonly Schedule[] }): Schedule[] {
  return schedules.filter(isOpen);
}
