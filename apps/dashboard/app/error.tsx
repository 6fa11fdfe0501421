'use client';
import type { ReactNode } from 'react';
import { ErrorState } from '@/ui/states';

// The cause is in the browser's console, and would mean nothing to a player.
const ADVICE = 'Nothing that you played is lost. Load the page again, or go back.';

export default function PageError(): ReactNode {
  // A reload also mends the commonest cause: the server was upgraded while this page was open.
  return <ErrorState title="This page stopped working" error={ADVICE} retry={() => location.reload()} />;
}
