import type { ReactNode } from 'react';
import { ButtonLink } from '@/ui/button';

export const metadata = { title: 'Page not found' };

export default function NotFound(): ReactNode {
  return (
    <div className="mx-auto flex max-w-md flex-col items-center gap-4 py-16 text-center">
      <p aria-hidden className="rounded-3xl rounded-bl-none bg-bad-soft px-6 py-3 text-5xl font-bold text-bad">
        404??
      </p>
      <h1 className="text-3xl">That square is off the board</h1>
      <p className="text-muted">There is no page at this address. Check the link, or start again from here.</p>
      <div className="flex gap-2">
        <ButtonLink href="/" variant="primary">
          Go home
        </ButtonLink>
        <ButtonLink href="/matches/">Browse matches</ButtonLink>
      </div>
    </div>
  );
}
