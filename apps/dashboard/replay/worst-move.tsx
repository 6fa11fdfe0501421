import { TrendingDown } from 'lucide-react';
import type { ReactNode } from 'react';
import type { GameId } from '#engines/registry';
import type { AnalysedStep } from '#game/analysis';
import type { Replay } from '#protocol/matches';
import { useKeys } from '@/browser/keys';
import { useSession } from '@/data/session';
import type { AnalysisUi } from '@/game-ui/contract';
import { Button } from '@/ui/button';
import { FAULTS } from './grades';

/** The fault of the lowest grade, then the dearest, then the earliest. Without a player, of the whole match. */
export function worstMove(
  steps: readonly AnalysedStep[],
  ui: AnalysisUi<GameId>,
  playerId?: string,
): number | undefined {
  const gravity = ({ grade }: AnalysedStep): number => (grade ? FAULTS.indexOf(grade) : -1);
  const cost = (step: AnalysedStep): number => ui.cost?.(step as never) ?? 0;
  return steps
    .filter((step) => gravity(step) >= 0 && (!playerId || step.playerId === playerId))
    .toSorted((one, other) => gravity(other) - gravity(one) || cost(other) - cost(one))[0]?.seq;
}

interface WorstMoveProps {
  replay: Replay;
  steps: readonly AnalysedStep[];
  ui: AnalysisUi<GameId>;
  seek: (seq: number) => void;
}

export function WorstMoveButton({ replay, steps, ui, seek }: WorstMoveProps): ReactNode {
  const { player } = useSession();
  const me = replay.players.find(({ id }) => id === player?.id);
  const worst = worstMove(steps, ui, me?.id);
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
