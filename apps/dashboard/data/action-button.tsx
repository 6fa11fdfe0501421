import type { ComponentProps, ReactNode } from 'react';
import { Button } from '@/ui/button';
import { useAction } from './api';

type ActionButtonProps = ComponentProps<typeof Button> & { action: () => Promise<unknown> };

/** Is busy while its action runs, and shows a failure as a toast. */
export function ActionButton({ action, ...rest }: ActionButtonProps): ReactNode {
  const { mutate, isPending } = useAction(action);
  return <Button busy={isPending} onClick={() => mutate()} {...rest} />;
}
