import { ChevronLeft, ChevronRight, TrendingDown } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AnalysedStep, Grade } from '#game/analysis';
import { useKeys } from '@/browser/keys';
import { useSession } from '@/data/session';
import { Button } from '@/ui/button';
import { FAULTS, stepsGraded } from './grades';
import type { Review } from './moves';

/** What "next mistake" stops at. */
const MISTAKES: readonly Grade[] = ['mistake', 'blunder'];

/** The fault of the lowest grade, then the dearest, then the earliest. Without a player, of the whole match. */
export function worstMove({ analysis, ui }: Review, playerId?: string): number | undefined {
  const gravity = ({ grade }: AnalysedStep): number => (grade ? FAULTS.indexOf(grade) : -1);
  const cost = (step: AnalysedStep): number => ui.cost?.(step) ?? 0;
  return analysis.steps
    .filter((step) => gravity(step) >= 0 && (!playerId || step.playerId === playerId))
    .toSorted((one, other) => gravity(other) - gravity(one) || cost(other) - cost(one))[0]?.seq;
}

export function WorstMoveButton(review: Review): ReactNode {
  const { seek } = review.playhead;
  const { player } = useSession();
  const me = review.replay.players.find(({ id }) => id === player?.id);
  const worst = worstMove(review, me?.id);
  useKeys(({ key }) => {
    if (worst === undefined || key.toLowerCase() !== 'w') return false;
    seek(worst);
    return true;
  });
  if (worst === undefined) return me && <p className="text-muted">None of your moves was graded below Good.</p>;
  return (
    <Button size="sm" icon={TrendingDown} aria-keyshortcuts="W" onClick={() => seek(worst)}>
      Go to {me ? 'my' : 'the'} worst move
    </Button>
  );
}

export function MistakeButtons({ analysis, playhead }: Review): ReactNode {
  const mistakes = stepsGraded(analysis.steps, MISTAKES);
  const { seq, seek } = playhead;
  const previous = mistakes.findLast((mistake) => mistake < seq);
  const next = mistakes.find((mistake) => mistake > seq);
  useKeys(({ key }) => {
    const to = { n: next, p: previous }[key.toLowerCase()];
    if (to !== undefined) seek(to);
    return to !== undefined;
  });

  if (mistakes.length === 0) return <p className="text-muted">No mistakes or blunders in this match.</p>;
  return (
    <div className="flex flex-wrap gap-2 *:grow">
      <Button size="sm" aria-keyshortcuts="P" disabled={previous === undefined} onClick={() => seek(previous ?? seq)}>
        <ChevronLeft className="-mx-1 size-4 shrink-0" /> Previous mistake
      </Button>
      <Button size="sm" aria-keyshortcuts="N" disabled={next === undefined} onClick={() => seek(next ?? seq)}>
        Next mistake <ChevronRight className="-mx-1 size-4 shrink-0" />
      </Button>
    </div>
  );
}
