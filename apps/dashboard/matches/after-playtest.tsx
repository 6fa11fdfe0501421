import { Pencil, RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { KeptDraft } from '@/data/drafts';
import { backToDraft, usePlaytest } from '@/data/playtest';
import { Button, ButtonLink } from '@/ui/button';

/** A draft has no next level, so these take the place of a result's usual choices. */
export function AfterPlaytest({ tested, onFelt }: { tested: KeptDraft; onFelt?: boolean }): ReactNode {
  const again = usePlaytest();
  const { href, label } = backToDraft(tested);
  return (
    <>
      <ButtonLink variant={onFelt ? 'gold' : 'primary'} icon={Pencil} className="col-span-2 grow" href={href}>
        {label}
      </ButtonLink>
      <Button
        variant={onFelt ? 'onFelt' : 'secondary'}
        icon={RotateCcw}
        className="grow"
        busy={again.isPending}
        onClick={() => again.mutate(tested)}
      >
        Play again
      </Button>
    </>
  );
}
