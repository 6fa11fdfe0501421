'use client';
import type { ReactNode } from 'react';
import { ErrorState } from '@/ui/states';

export default function PageError({ error }: { error: Error }): ReactNode {
  // A reload also mends the commonest cause: the server was upgraded while this page was open.
  return <ErrorState title="This page stopped working" error={error} retry={() => location.reload()} />;
}
