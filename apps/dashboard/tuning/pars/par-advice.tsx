import type { ReactNode } from 'react';
import { MIN_PLAYERS } from '#analytics/confidence';
import { DEFAULT_PAR_TARGET } from '#analytics/par';
import type { ParAdvice } from '#protocol/analytics';
import type { GameDescription } from '#protocol/server';
import { useSettled } from '@/browser/timers';
import { formatValue } from '@/reports/format';
import { useWords, wordsOf } from '@/reports/words';
import { formatPercent } from '@/ui/format';
import type { Tone } from '@/ui/inline';
import type { Changes } from '../rule-values';
import { TargetInput, useKeptNumber } from '../target-input';

export const VERDICTS: Readonly<Record<ParAdvice['verdict'], { tone: Tone; name: string }>> = {
  'too-few-players': { tone: 'neutral', name: 'Too few yet' },
  unreachable: { tone: 'bad', name: 'Fix the level' },
  keep: { tone: 'good', name: 'Keep' },
  change: { tone: 'warn', name: 'From' },
};

/** Analytics give 0 for a level that has no par. In a game that is played here, every solve then earns three stars. */
export const parName = (par: number): string => (par === 0 ? 'none' : String(par));

/** What a box for a par takes. Empty is none. */
export const PAR_TEXT = /^\d{0,5}$/;

export function parRange({ rangeLow, rangeHigh }: ParAdvice): string {
  if (rangeHigh === null) return `${rangeLow} or more`;
  return rangeLow === rangeHigh ? `just ${rangeLow}` : `${rangeLow} to ${rangeHigh}`;
}

/** A headline, and the reason for it. */
export function explainPar(advice: ParAdvice, target: number, game: GameDescription): [string, string] {
  const { makePar, evenOptimum } = wordsOf(game);
  const { verdict, par, currentPar, achieved, solved, players } = advice;
  if (advice.missing) return ['No recommendation.', 'No win at this level was reported with its moves.'];
  if (verdict === 'too-few-players') {
    return ['No recommendation yet.', `It takes ${MIN_PLAYERS} first attempts, and there are ${players}.`];
  }
  if (verdict === 'unreachable') {
    const reason = `Only ${formatPercent(solved ?? 0, 1)} solve it on their first attempt. Make the level easier, or aim lower.`;
    return [`No par reaches ${formatPercent(target)}.`, reason];
  }
  const gives = `At ${par}, ${formatValue(achieved, 'share')} ${makePar}. Plausible: ${parRange(advice)}.`;
  const floor = advice.optimumExceedsTarget
    ? ` ${evenOptimum} gives more than the target: only a harder level would give less.`
    : '';
  const ceiling =
    advice.rangeHigh === null ? ' Barely enough solve it at all, so an easier level may serve better.' : '';
  return [
    verdict === 'keep'
      ? currentPar === 0
        ? 'It needs no par.'
        : `Keep par ${currentPar}.`
      : `Recommended: par ${par}.`,
    gives + floor + ceiling,
  ];
}

export function parChanges(
  { par }: GameDescription,
  pars: readonly (readonly [level: string, par: number | null])[],
): Changes {
  return par ? { [par.rule]: Object.fromEntries(pars.map(([level, value]) => [level, value || null])) } : {};
}

/** The share that should make par, with the box that sets it. */
export function useParTarget(className?: string): { target: number; input: ReactNode } {
  const [kept, setKept] = useKeptNumber('target');
  const target = kept !== undefined && kept > 0 && kept <= 1 ? kept : DEFAULT_PAR_TARGET;
  const input = (
    <TargetInput
      label={`Target ${useWords().parRate}`}
      unit="share"
      className={className}
      initial={target}
      onChange={(next) => next !== undefined && setKept(next)}
    />
  );
  return { target: useSettled(target), input };
}
