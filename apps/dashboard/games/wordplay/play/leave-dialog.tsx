import type { ReactNode } from 'react';
import type { View } from '#engines/wordplay/view';
import { Button } from '@/ui/button';
import { CloseButton, Dialog } from '@/ui/dialog';
import { plural } from '@/ui/format';
import { starsIn } from '../pieces';

interface LeaveDialogProps {
  view: View;
  open: boolean;
  busy: boolean;
  onStay: () => void;
  onLeave: () => void;
}

export function LeaveDialog({ view, open, busy, onStay, onLeave }: LeaveDialogProps): ReactNode {
  const { starCoins, grandPrize } = view.rules;
  const waiting = starsIn(view, 'waiting');
  const losses = [
    'This bonus puzzle, which you cannot come back to',
    waiting > 0 && `${plural(waiting, 'star')} still on the board, worth ${plural(waiting * starCoins, 'coin')}`,
    starsIn(view, 'lost') === 0 && `The chance of the grand prize, ${plural(grandPrize, 'coin')}`,
  ].filter((loss) => loss !== false);
  return (
    <Dialog
      open={open}
      onClose={onStay}
      title="Leave the bonus puzzle?"
      description="If you leave now, you lose:"
      actions={
        <>
          <Button variant="danger" busy={busy} onClick={onLeave}>
            Leave
          </Button>
          <CloseButton variant="primary" autoFocus>
            Stay
          </CloseButton>
        </>
      }
    >
      <ul className="list-disc space-y-1 pl-5">
        {losses.map((loss) => (
          <li key={loss}>{loss}</li>
        ))}
      </ul>
      {view.coinsEarned > 0 && (
        <p className="mt-3 text-sm text-muted">You keep the {plural(view.coinsEarned, 'coin')} earned so far.</p>
      )}
    </Dialog>
  );
}
