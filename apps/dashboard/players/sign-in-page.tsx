'use client';
import { useRouter } from 'next/navigation';
import { useEffect, type ReactNode } from 'react';
import { signIn } from '@/data/session';
import { PageHeader } from '@/ui/page';
import { toast } from '@/ui/toast';

export function SignInPage(): ReactNode {
  const router = useRouter();
  useEffect(() => {
    const token = new URLSearchParams(location.hash.slice(1)).get('token');
    if (token) signIn(token).then(() => router.replace('/'), toast.error);
  }, [router]);
  return <PageHeader title="Sign in">The designer opens the link that `kibitz token` prints.</PageHeader>;
}
