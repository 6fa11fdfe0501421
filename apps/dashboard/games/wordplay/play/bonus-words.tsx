import { BookOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CareerView } from '#engines/wordplay/career-view';
import type { View } from '#engines/wordplay/view';
import { Dialog } from '@/ui/dialog';
import { plural } from '@/ui/format';
import { Badge } from '@/ui/inline';
import { Progress } from '@/ui/states';
import { SceneButton } from '../pieces';

/** The count towards a free letter, which opens this board's list of bonus words. */
export function BonusWords({ view, career }: { view: View; career: CareerView | undefined }): ReactNode {
  const needed = view.rules.bonusWordsPerReveal;
  const count = Math.min(needed - 1, career?.progress.freeCell.count ?? 0);
  return (
    <Dialog
      trigger={
        <SceneButton
          icon={BookOpen}
          label={`Bonus words, ${count}/${needed} towards a free letter`}
          className="size-12 pb-1.5 ring-1 ring-white/30"
        >
          <span className="absolute -bottom-1.5 rounded-full bg-[#15132b] px-1.5 text-xs font-bold">
            {count}/{needed}
          </span>
        </SceneButton>
      }
      title="Bonus words"
      description={
        view.replay
          ? 'You have solved this level before, so its bonus words pay nothing now.'
          : `Real words that are not in the grid pay ${plural(view.rules.bonusWordCoins, 'coin')} each.`
      }
    >
      <p className="mb-4 flex flex-wrap gap-1.5 text-sm text-muted">
        {view.bonusFound.length === 0 && 'None on this board yet.'}
        {view.bonusFound.map((word) => (
          <Badge key={word} tone="warn" className="text-sm tracking-wide">
            {word}
          </Badge>
        ))}
      </p>
      <Progress label="Towards a free letter" value={count} max={needed} />
      <p className="mt-1.5 text-sm text-muted">{needed - count} more for a free letter.</p>
    </Dialog>
  );
}
