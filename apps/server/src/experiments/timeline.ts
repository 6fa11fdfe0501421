import type { Difference } from '#analytics/experiments';
import { Moments } from '#analytics/moments';
import { DAY, HOUR, isoTime, MINUTE } from '#game/time';
import type { ExperimentResults } from '#protocol/experiments';
import type { ArmSample, Periods } from './arm-sample';

const MAX_POINTS = 60;
const STEPS = [MINUTE, 10 * MINUTE, HOUR, 6 * HOUR, DAY, 7 * DAY];

interface Steps extends Periods {
  endOf(period: number): number;
}

export function periodsOf(samples: readonly ArmSample[]): Steps {
  const spans = samples.filter(({ size }) => size > 0).flatMap((sample) => sample.span());
  const [first, last] = spans.length > 0 ? [Math.min(...spans), Math.max(...spans)] : [0, 0];
  const step = STEPS.find((each) => last - first < each * MAX_POINTS) ?? Math.ceil((last - first) / MAX_POINTS);
  const start = Math.floor(first / step);
  const of = (enteredAt: number): number => Math.floor(enteredAt / step) - start;
  return { count: of(last) + 1, of, endOf: (period) => (start + period + 1) * step };
}

/** The difference over all who had entered by the end of each period. */
export function timeline(
  control: readonly Moments[],
  arm: readonly Moments[],
  differ: (control: Moments, arm: Moments) => Difference | null,
  steps: Steps,
  until: number,
): ExperimentResults['arms'][number]['timeline'] {
  const [first, second] = [new Moments(), new Moments()];
  return control.flatMap((ofControl, period) => {
    const before = first.units + second.units;
    const found = differ(first.merge(ofControl), second.merge(arm[period] as Moments));
    const players = first.units + second.units;
    return found && players > before ? [{ at: isoTime(Math.min(steps.endOf(period), until)), players, ...found }] : [];
  });
}
