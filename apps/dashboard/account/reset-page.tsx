'use client';
import { Link2Off } from 'lucide-react';
import Link from 'next/link';
import { useRouter } from 'next/navigation';
import { useEffect, useState, type ReactNode } from 'react';
import { resetPassword } from '#protocol/accounts';
import { KibitzError } from '#protocol/client/error';
import { visitor } from '@/data/client';
import { signIn, useSession } from '@/data/session';
import { ButtonLink } from '@/ui/button';
import { Card } from '@/ui/card';
import { PageHeader } from '@/ui/page';
import { EmptyState, Loading, Notice } from '@/ui/states';
import { toast } from '@/ui/toast';
import { PasswordForm } from './credentials-form';

/** Kept outside the page, so that it is still there after a look at another one. Empty once it has been used. */
let linkToken = '';

/** Takes the token out of the address bar and the history. Undefined until the page has hydrated. */
function useLinkToken(): string | undefined {
  const [token, setToken] = useState<string>();
  useEffect(() => {
    const take = (): void => {
      linkToken = new URLSearchParams(location.hash.slice(1)).get('token') ?? linkToken;
      history.replaceState(history.state, '', location.pathname);
      setToken(linkToken);
    };
    take();
    addEventListener('hashchange', take);
    return () => removeEventListener('hashchange', take);
  }, []);
  return token;
}

export function ResetPage(): ReactNode {
  const token = useLinkToken();
  const { ready } = useSession();
  if (token === undefined || !ready) return <Loading />;
  return (
    <div className="mx-auto max-w-md">
      <PageHeader title="Choose a new password" />
      {token === '' ? (
        <NoLink title="Open the link that support gave you">
          This page does not keep it through a reload. If you have none, ask the game’s support for one.
        </NoLink>
      ) : (
        <Reset key={token} token={token} />
      )}
    </div>
  );
}

function Reset({ token }: { token: string }): ReactNode {
  const router = useRouter();
  const { guest } = useSession();
  const [refused, setRefused] = useState(false);
  const choose = async (password: string): Promise<void> => {
    try {
      const session = await visitor.call(resetPassword, { body: { token, password } });
      linkToken = '';
      await signIn(session.token);
    } catch (error) {
      if (error instanceof KibitzError && error.code === 'invalid-reset') return setRefused(true);
      throw error;
    }
    toast('Your password is changed', { tone: 'good' });
    // That page shows the name to sign in by, which support may have changed.
    router.replace('/account/');
  };

  if (refused) {
    return (
      <div role="alert">
        <NoLink title="This link no longer works">
          It has been used, has expired, or a newer one has replaced it. If you chose a password with it, sign in with
          that. If not, ask the game’s support for a new link.
        </NoLink>
      </div>
    );
  }
  return (
    <div className="flex flex-col gap-4">
      {guest && (
        <Notice tone="warn">
          This signs you in, which leaves this browser’s guest progress behind. To keep that too,{' '}
          <Link href="/account/" className="underline">
            take a name
          </Link>{' '}
          for it first, and come back.
        </Notice>
      )}
      <Card>
        <PasswordForm
          choosing
          label="New password"
          hint="You will be signed in here, and signed out everywhere else."
          submitLabel="Save password"
          submit={choose}
        />
      </Card>
    </div>
  );
}

function NoLink({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Card>
      <EmptyState icon={Link2Off} tone="warn" title={title} action={<ButtonLink href="/signin/">Sign in</ButtonLink>}>
        {children}
      </EmptyState>
    </Card>
  );
}
