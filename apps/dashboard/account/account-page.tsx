'use client';
import { Download, LogOut, Search, Trash2, Undo2, UserRound } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { deleteAccount, signOut as endSession, signOutEverywhere, signUp } from '#protocol/accounts';
import type { Player } from '#protocol/players';
import { downloadMyData } from '#protocol/profiles';
import { download } from '@/browser/files';
import { profileHref } from '@/browser/links';
import { refresh, useAction } from '@/data/api';
import { client } from '@/data/client';
import { ensurePlayer, returnToEarlierPlayer, signOut, useEarlierPlayer, useSession } from '@/data/session';
import { Button, ButtonLink } from '@/ui/button';
import { Card } from '@/ui/card';
import { Dialog } from '@/ui/dialog';
import { PageHeader } from '@/ui/page';
import { PlayerName } from '@/ui/player-name';
import { SignInLink } from '@/ui/sign-in-link';
import { Loading } from '@/ui/states';
import { toast } from '@/ui/toast';
import { CredentialsForm, type Credentials } from './credentials-form';
import { TimeZoneForm } from './time-zone-form';

export function AccountPage(): ReactNode {
  const { ready, player, designer, registered } = useSession();
  if (!ready) return <Loading />;
  return (
    <div className="mx-auto max-w-2xl">
      <PageHeader
        title="Your account"
        actions={
          player && (
            <ButtonLink href={profileHref(player.id)} icon={UserRound}>
              View profile
            </ButtonLink>
          )
        }
      >
        {designer && 'You are signed in as the designer.'}
        {!player && 'You are not signed in.'}
        {player && !designer && (
          <>
            {registered ? 'Signed in as ' : 'Playing on this browser only, as '}
            <strong className="text-ink">
              <PlayerName player={player} />
            </strong>
          </>
        )}
      </PageHeader>
      <div className="flex flex-col gap-4">
        {!designer && <EarlierPlayer />}
        {!registered && !designer && (
          <Card
            title="Take a name"
            description="All your matches, coins and stars stay yours, and follow you to any device."
          >
            <CredentialsForm choosing submitLabel="Create account" submit={takeName} />
          </Card>
        )}
        {player && !designer && <TimeZoneForm key={player.timeZone} current={player.timeZone} />}
        <div className="card divide-y">
          {!registered && !designer && (
            <Choice title="Already have an account?" action={<SignInLink />}>
              Sign in with its name and password, or as the designer.
            </Choice>
          )}
          {designer && <DesignerChoices />}
          {registered && <SignOutChoices />}
          {player && !designer && <DataChoices player={player} />}
        </div>
      </div>
    </div>
  );
}

async function takeName(body: Credentials): Promise<void> {
  await ensurePlayer();
  await client.call(signUp, { body });
  await refresh();
  toast('Your account is ready', { tone: 'good' });
}

function Choice({ title, action, children }: { title: string; action: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-x-6 gap-y-3 p-4 sm:px-5">
      <div className="flex-1 basis-64">
        <h2 className="text-base">{title}</h2>
        <p className="text-sm text-muted">{children}</p>
      </div>
      {action}
    </div>
  );
}

function EarlierPlayer(): ReactNode {
  const earlier = useEarlierPlayer();
  const { mutate, isPending } = useAction(() => returnToEarlierPlayer());
  if (!earlier) return null;
  return (
    <div className="card">
      <Choice
        title="Other progress in this browser"
        action={
          <Button icon={Undo2} busy={isPending} onClick={() => mutate()}>
            Switch player
          </Button>
        }
      >
        You also played here as <PlayerName player={earlier} />.
      </Choice>
    </div>
  );
}

function DesignerChoices(): ReactNode {
  return (
    <>
      <Choice
        title="Player support"
        action={
          <ButtonLink href="/players/" icon={Search}>
            Look up a player
          </ButtonLink>
        }
      >
        Follow anyone’s timeline, coin by coin.
      </Choice>
      <Choice
        title="Playtesting"
        action={
          <Button icon={LogOut} onClick={signOut}>
            Sign out
          </Button>
        }
      >
        You play as the playtest player, who may open any level and is kept out of people’s figures. Sign out to be your
        own player again.
      </Choice>
    </>
  );
}

/** Calls a route that ends the token in use, and forgets the token. */
function useLeave(
  route: typeof endSession | typeof signOutEverywhere | typeof deleteAccount,
  done: string,
): { busy: boolean; onClick: () => void } {
  const { mutate, isPending } = useAction(async () => {
    const { token } = client;
    await client.call(route);
    // The closing of its socket may have got here first.
    if (client.token === token) signOut();
    toast(done, { tone: 'good' });
  });
  return { busy: isPending, onClick: () => mutate() };
}

function SignOutChoices(): ReactNode {
  const here = useLeave(endSession, 'Signed out');
  const everywhere = useLeave(signOutEverywhere, 'Signed out on every device');
  return (
    <>
      <Choice
        title="This device"
        action={
          <Button icon={LogOut} {...here}>
            Sign out
          </Button>
        }
      >
        Your progress stays with your account.
      </Choice>
      <Choice
        title="Every device"
        action={
          <Button icon={LogOut} {...everywhere}>
            Sign out everywhere
          </Button>
        }
      >
        For a lost phone or a shared computer.
      </Choice>
    </>
  );
}

function DataChoices({ player }: { player: Player }): ReactNode {
  const [asking, setAsking] = useState(false);
  const save = useAction(async () => download(`kibitz-${player.id}.json`, await client.text(downloadMyData)));
  const remove = useLeave(deleteAccount, 'Your account was deleted');
  return (
    <>
      <Choice
        title="Your data"
        action={
          <Button icon={Download} busy={save.isPending} onClick={() => save.mutate()}>
            Download data
          </Button>
        }
      >
        Your profile, your progress and every move that you made, as JSON.
      </Choice>
      <Choice
        title="Leaving"
        action={
          <Button variant="danger" icon={Trash2} onClick={() => setAsking(true)}>
            Delete account
          </Button>
        }
      >
        Removes your name and password. Past matches stay, without your name.
      </Choice>
      <Dialog
        open={asking}
        onClose={() => setAsking(false)}
        title="Delete your account?"
        description="You will lose your coins, stars, rating and achievements. This cannot be undone."
        actions={
          <>
            <Button onClick={() => setAsking(false)}>Keep it</Button>
            <Button variant="danger" {...remove}>
              Delete for ever
            </Button>
          </>
        }
      />
    </>
  );
}
