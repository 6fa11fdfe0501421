import { fingerprintOf } from '../fingerprint';
import type { Finding, Findings, Listener, Trail } from './faults';
import { Playout, type Step } from './playout';

const RUN_LENGTHS = [32, 8, 4, 3, 2, 1];
const MOST_STEPS_SPENT = 5000;

/** The finding with its trail, less each run of steps without which the match still meets the same fault. */
export function shortened(playout: Playout, finding: Finding, findings: Findings): Finding {
  let [{ steps }, best, spent] = [playout, { ...finding, ...playout.trail }, 0];
  const meetsIt = (fewer: readonly Step[]): boolean => {
    const again = new Playout(playout.deal, findings.listener);
    try {
      again.begin();
      for (const step of fewer) again.make(step);
      return false;
    } catch (error) {
      const met = findings.describe(error);
      if (met.key !== finding.key) return false;
      // A step that was refused is not in the trail, but may have drawn at random.
      if (again.steps.some((step, index) => step !== fewer[index])) return meetsIt(again.steps);
      [steps, best] = [again.steps, { ...met, ...again.trail }];
      return true;
    }
  };
  for (const length of RUN_LENGTHS) {
    for (let from = 0; from + length <= steps.length && spent < MOST_STEPS_SPENT;) {
      spent += steps.length;
      if (!meetsIt(steps.toSpliced(from, length))) from++;
    }
  }
  return best;
}

/**
 * Of a match that went on and on: its trail up to the last choice that anyone made in a new position. Null if that came
 * late, since a game that is merely long keeps offering such choices.
 */
export function trapIn({ deal, steps, trail }: Playout, listener: Listener): Trail | null {
  const [again, seen] = [new Playout(deal, listener), new Set<string>()];
  let length = 0;
  again.begin();
  for (const [index, step] of steps.entries()) {
    const position = fingerprintOf(deal.game, again.match, []) + JSON.stringify(again.legal);
    if (!seen.has(position) && again.legal.some((moves) => moves.length > 1)) length = index + 1;
    seen.add(position);
    again.make(step);
  }
  return length < steps.length / 2 ? { ...trail, moves: trail.moves.slice(0, length) } : null;
}
