'use client';
import Link from 'next/link';
import { useRouter } from 'next/navigation';
import { useEffect, useState, type ReactNode } from 'react';
import { signIn as createSession } from '#protocol/accounts';
import { KibitzClient } from '#protocol/client/client';
import { KibitzError } from '#protocol/client/error';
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
import { Notice } from '@/ui/states';
import { toast } from '@/ui/toast';
import { CredentialsForm, type Credentials } from './credentials-form';

export function SignInPage(): ReactNode {
  const router = useRouter();
  const { guest } = useSession();

  const enter = async (token: string): Promise<void> => {
    const me = await signIn(token);
    toast(me.designer ? 'Signed in as the designer' : 'Signed in', { tone: 'good' });
    router.replace(takePageLeft() ?? (me.designer ? '/analytics/' : '/'));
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
        <DesignerSignIn enter={enter} />
      </div>
    </div>
  );
}

/** The token of a sign-in link, or the text itself. */
function tokenIn(text: string): string {
  const token = /#token=(\S*)/.exec(text)?.[1];
  return token === undefined ? text.trim() : decodeURIComponent(token);
}

function DesignerSignIn({ enter }: { enter: (token: string) => Promise<void> }): ReactNode {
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
      title="For the designer"
      description={
        <>
          Open the link that <Code>kibitz token</Code> prints on the server, or paste it here.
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
          {error instanceof KibitzError && error.status !== 401
            ? messageOf(error)
            : 'This server does not know that token. Check that the whole link was copied.'}
        </Notice>
      )}
    </Card>
  );
}
