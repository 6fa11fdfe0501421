import { Flag } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/ui/button';
import { CloseButton, Dialog } from '@/ui/dialog';

export function ResignButton({ seats, resign }: { seats: number; resign: () => unknown }): ReactNode {
  return (
    <Dialog
      trigger={
        <Button icon={Flag} variant="ghost">
          Resign
        </Button>
      }
      title="Resign this match?"
      description={seats === 2 ? 'Your opponent wins at once.' : 'You will be placed last, and cannot come back.'}
      actions={
        <>
          <CloseButton>Keep playing</CloseButton>
          <CloseButton variant="danger" onClick={() => void resign()}>
            Resign
          </CloseButton>
        </>
      }
    />
  );
}
