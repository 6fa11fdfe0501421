import { Hourglass } from 'lucide-react';
import type { ReactNode } from 'react';
import { planExperiment } from '#protocol/experiments';
import type { RequestOf, ResponseOf } from '#protocol/route';
import { useSettled } from '@/browser/timers';
import { useApi } from '@/data/api';
import { formatValue, PLAY_NAMES } from '@/reports/format';
import { useScope } from '@/reports/scope';
import { formatNumber, plural } from '@/ui/format';
import { Notice } from '@/ui/states';
import { countOf, formatSigned, unitsOf } from '../words';

type Question = RequestOf<typeof planExperiment>['query'];
type Plan = ResponseOf<typeof planExperiment>;

const LONG_DAYS = 60;

/** The plan for what is typed. `question` is null while that is incomplete. */
export function usePlan(question: Question | null): { plan: Plan | undefined; error: unknown; outdated: boolean } {
  const { game, filter } = useScope();
  const wanted = JSON.stringify(question);
  const asked = useSettled(wanted);
  const query = { ...(JSON.parse(asked) as Question), population: filter.population };
  const { data, error, isPlaceholderData, isPending } = useApi(
    planExperiment,
    { params: { game }, query },
    { keepPrevious: true, enabled: asked !== 'null' },
  );
  if (!question) return { plan: undefined, error: null, outdated: false };
  return { plan: data, error, outdated: isPending || isPlaceholderData || asked !== wanted };
}

function baselineWords({ baseline, measured, plannedPlayers, population }: Plan): string {
  const play = PLAY_NAMES[population];
  if (baseline !== null) {
    const today = `Today it is ${formatValue(baseline, measured.unit)}, in the last four weeks’ ${play}`;
    return plannedPlayers === null ? `${today}, and does not vary enough to plan by.` : `${today}.`;
  }
  const unknown = `The last four weeks have too little ${play} to know today’s value`;
  return plannedPlayers === null ? `${unknown}.` : `${unknown}, so this plans for the hardest case.`;
}

export function PlanNotice({ plan }: { plan: Plan }): ReactNode {
  const { unit, measured, effect, plannedPlayers, fixedPlayers, days, playersPerDay } = plan;
  if (plannedPlayers === null || effect === null) {
    return (
      <Notice icon={Hourglass}>
        <b className="font-semibold">How long it will take is not known.</b> {baselineWords(plan)} Choose how many{' '}
        {unitsOf(unit)} to plan for; the result is valid whatever you choose.
      </Notice>
    );
  }
  const slow = days === null || days > LONG_DAYS;
  return (
    <Notice icon={Hourglass} tone={slow ? 'warn' : 'info'}>
      <p className="font-semibold">
        It needs about {countOf(plannedPlayers, unit)}
        {days !== null && `, and ${plural(days, 'day')}`}.
      </p>
      <p>
        That finds a difference of {formatSigned(effect, measured.unit).replace('+', '')} four times in five.{' '}
        {baselineWords(plan)}{' '}
        {days === null
          ? `No new ${unitsOf(unit)} came in the last week, so there is no telling how many days it will take.`
          : `At the pace of ${PLAY_NAMES[plan.population]}, ${formatValue(playersPerDay, 'number')} new ${unitsOf(unit)} would enter a day.`}{' '}
        {days !== null && slow && 'To finish sooner, look for a larger effect.'}
      </p>
      {fixedPlayers !== null && fixedPlayers < plannedPlayers && (
        <p className="mt-1">
          A fixed test would need only {formatNumber(fixedPlayers)}, but may be looked at just once, at its end. You can
          look at this one every day, and stop as soon as it is clear.
        </p>
      )}
    </Notice>
  );
}
