'use client';
import Link from 'next/link';
import { useRouter } from 'next/navigation';
import { useEffect, useState, type ReactNode } from 'react';
import { signIn as createSession } from '#protocol/accounts';
import { KibitzClient } from '#protocol/client/client';
import { KibitzError } from '#protocol/client/error';
import type { Me } from '#protocol/players';
import { urlOf } from '@/browser/base-path';
import { useAction } from '@/data/api';
import { signIn, useSession } from '@/data/session';
import { Button } from '@/ui/button';
import { Card } from '@/ui/card';
import { Form, Input } from '@/ui/field';
import { messageOf } from '@/ui/format';
import { Code } from '@/ui/inline';
import { takePageLeft } from '@/ui/link-buttons';
import { PageHeader } from '@/ui/page';
import { ROLE_NAMES } from '@/ui/roles';
import { Notice } from '@/ui/states';
import { toast } from '@/ui/toast';
import { CredentialsForm, type Credentials } from './credentials-form';

function firstPageOf({ staff }: Me): string {
  if (!staff) return '/';
  return staff.role === 'support' ? '/players/' : '/analytics/';
}

export function SignInPage(): ReactNode {
  const router = useRouter();
  const { guest } = useSession();

  const enter = async (token: string): Promise<void> => {
    const me = await signIn(token);
    const detail = me.staff && `Your role is ${ROLE_NAMES[me.staff.role]}.`;
    toast(me.staff ? `Signed in as ${me.staff.name}` : 'Signed in', { tone: 'good', detail });
    router.replace(takePageLeft() ?? firstPageOf(me));
  };
  const withPassword = async (body: Credentials): Promise<void> => {
    const { token } = await new KibitzClient({ url: urlOf() }).call(createSession, { body });
    await enter(token);
  };

  return (
    <div className="mx-auto max-w-md">
      <PageHeader title="Sign in">
        No account yet?{' '}
        <Link href="/account/" className="link">
          Take a name
        </Link>
        , or just play as a guest.
      </PageHeader>
      <div className="flex flex-col gap-4">
        {guest && (
          <Notice tone="warn">
            Signing in leaves this browser’s guest progress behind. To keep that instead, take a name first.
          </Notice>
        )}
        <Card>
          <CredentialsForm submitLabel="Sign in" submit={withPassword} />
        </Card>
        <StaffSignIn enter={enter} />
      </div>
    </div>
  );
}

/** The token of a sign-in link, or the text itself. */
function tokenIn(text: string): string {
  const token = /#token=(\S*)/.exec(text)?.[1];
  return token === undefined ? text.trim() : decodeURIComponent(token);
}

function whyRefused(error: Error): string {
  if (error instanceof KibitzError && error.code === 'wrong-role') {
    return 'That is a backend’s key. It sends results, and cannot sign in. Ask an admin to add you as a member.';
  }
  if (error instanceof KibitzError && error.status !== 401) return messageOf(error);
  return 'This server does not know that token. Check that the whole link was copied. If it was revoked or replaced, ask an admin for a new one.';
}

function StaffSignIn({ enter }: { enter: (token: string) => Promise<void> }): ReactNode {
  const [text, setText] = useState('');
  const { mutate, error, isPending } = useAction((link: string) => enter(tokenIn(link)), { quiet: true });

  useEffect(() => {
    const followLink = (): void => {
      const { hash, pathname } = location;
      if (!hash.startsWith('#token=')) return;
      // The token is not to stay in the address bar, or in the history.
      history.replaceState(history.state, '', pathname);
      mutate(hash);
    };
    followLink();
    addEventListener('hashchange', followLink);
    return () => removeEventListener('hashchange', followLink);
  }, [mutate]);

  return (
    <Card
      title="For staff"
      description={
        <>
          Open the link that an admin gave you, or paste it here. On the server, <Code>kibitz token</Code> prints the
          designer’s.
        </>
      }
    >
      <Form className="flex items-end gap-2" onSubmit={() => mutate(text)}>
        <Input
          label="Link or token"
          required
          autoComplete="off"
          spellCheck={false}
          className="flex-1"
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <Button type="submit" busy={isPending}>
          Continue
        </Button>
      </Form>
      {error && (
        <Notice tone="bad" className="mt-3">
          {whyRefused(error)}
        </Notice>
      )}
    </Card>
  );
}
