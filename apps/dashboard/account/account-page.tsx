'use client';
import { Download, LogOut, Search, Trash2, Undo2, UserRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { deleteAccount, signOut as endSession, signOutEverywhere, signUp } from '#protocol/accounts';
import type { Player } from '#protocol/players';
import { downloadMyData } from '#protocol/profiles';
import { roleHas, type Role } from '#protocol/roles';
import { download } from '@/browser/files';
import { profileHref } from '@/browser/links';
import { ActionButton } from '@/data/action-button';
import { refresh } from '@/data/api';
import { client } from '@/data/client';
import { ensurePlayer, returnToEarlierPlayer, signOut, useEarlierPlayer, useSession } from '@/data/session';
import { Button, ButtonLink } from '@/ui/button';
import { Card } from '@/ui/card';
import { CloseButton, Dialog } from '@/ui/dialog';
import { SignInLink } from '@/ui/link-buttons';
import { PageHeader } from '@/ui/page';
import { PlayerName } from '@/ui/player-name';
import { ROLE_NAMES, ROLE_SUMMARIES } from '@/ui/roles';
import { Loading } from '@/ui/states';
import { toast } from '@/ui/toast';
import { CredentialsForm, type Credentials } from './credentials-form';
import { TimeZoneForm } from './time-zone-form';

export function AccountPage(): ReactNode {
  const { ready, player, staff, designer, guest, ban } = useSession();
  if (!ready) return <Loading />;
  const unnamed = guest || !player;
  return (
    <div className="mx-auto max-w-2xl">
      <PageHeader
        title="Your account"
        actions={
          player &&
          (!staff || designer) && (
            <ButtonLink href={profileHref(player.id)} icon={UserRound}>
              View profile
            </ButtonLink>
          )
        }
      >
        {staff && (
          <>
            Signed in as{' '}
            <strong className="text-ink">
              <PlayerName player={staff} />
            </strong>
            , with the {ROLE_NAMES[staff.role]} role.
          </>
        )}
        {!player && 'You are not signed in.'}
        {player && !staff && (
          <>
            {guest ? 'Playing on this browser only, as ' : 'Signed in as '}
            <strong className="text-ink">
              <PlayerName player={player} />
            </strong>
          </>
        )}
      </PageHeader>
      <div className="flex flex-col gap-4">
        {!staff && <EarlierPlayer />}
        {unnamed && !ban && (
          <Card
            title="Take a name"
            description="All your matches and progress stay yours, and follow you to any device."
          >
            <CredentialsForm choosing submitLabel="Create account" submit={takeName} />
          </Card>
        )}
        {player && !staff && !ban && <TimeZoneForm key={player.timeZone} current={player.timeZone} />}
        <div className="card divide-y">
          {unnamed && (
            <Choice title="Already have an account?" text="Sign in with its name and password, or as staff.">
              <SignInLink />
            </Choice>
          )}
          {staff && <StaffChoices role={staff.role} />}
          {!unnamed && !staff && <SignOutChoices />}
          {player && !staff && <DataChoices player={player} />}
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

function Choice({ title, text, children }: { title: string; text: ReactNode; children?: ReactNode }): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-x-6 gap-y-3 p-4 sm:px-5">
      <div className="flex-1 basis-64">
        <h2 className="text-base">{title}</h2>
        <p className="text-sm text-muted">{text}</p>
      </div>
      {children}
    </div>
  );
}

function EarlierPlayer(): ReactNode {
  const earlier = useEarlierPlayer();
  if (!earlier) return null;
  return (
    <div className="card">
      <Choice
        title="Other progress in this browser"
        text={
          <>
            You also played here as <PlayerName player={earlier} />.
          </>
        }
      >
        <ActionButton icon={Undo2} action={returnToEarlierPlayer}>
          Switch player
        </ActionButton>
      </Choice>
    </div>
  );
}

function StaffChoices({ role }: { role: Role }): ReactNode {
  return (
    <>
      {roleHas(role, 'support') && (
        <Choice title="Player support" text="Look after anyone’s account, and follow their timeline.">
          <ButtonLink href="/players/" icon={Search}>
            Look up a player
          </ButtonLink>
        </Choice>
      )}
      {roleHas(role, 'designer') && (
        <Choice
          title="Playtesting"
          text="You play as a playtest player, who may open any level and is kept out of people’s figures."
        />
      )}
      <Choice title="Your role" text={`${ROLE_SUMMARIES[role]} Sign out to be your own player again.`}>
        <Button icon={LogOut} onClick={signOut}>
          Sign out
        </Button>
      </Choice>
    </>
  );
}

/** Calls a route that ends the token in use, and forgets the token. */
async function leave(
  route: typeof endSession | typeof signOutEverywhere | typeof deleteAccount,
  done: string,
): Promise<void> {
  const { token } = client;
  await client.call(route);
  // The closing of its socket may have got here first.
  if (client.token === token) signOut();
  toast(done, { tone: 'good' });
}

function SignOutChoices(): ReactNode {
  const { registered, ban } = useSession();
  const wayBack = ban
    ? ' You cannot sign in again while you are banned.'
    : registered
      ? ''
      : ' To come back, sign in through the game.';
  return (
    <>
      <Choice title="This device" text={`Your progress stays with your account.${wayBack}`}>
        <ActionButton icon={LogOut} action={() => leave(endSession, 'Signed out')}>
          Sign out
        </ActionButton>
      </Choice>
      <Choice title="Every device" text="For a lost phone or a shared computer.">
        <ActionButton icon={LogOut} action={() => leave(signOutEverywhere, 'Signed out on every device')}>
          Sign out everywhere
        </ActionButton>
      </Choice>
    </>
  );
}

function DataChoices({ player }: { player: Player }): ReactNode {
  const save = async (): Promise<void> => download(`kibitz-${player.id}.json`, await client.text(downloadMyData));
  return (
    <>
      <Choice title="Your data" text="Your profile, your progress and every move that you made, as JSON.">
        <ActionButton icon={Download} action={save}>
          Download data
        </ActionButton>
      </Choice>
      <Choice title="Leaving" text="Removes your name and your sign-in. Past matches stay, without your name.">
        <Dialog
          trigger={
            <Button variant="danger" icon={Trash2}>
              Delete account
            </Button>
          }
          title="Delete your account?"
          description="You will lose your progress, ratings and achievements. This cannot be undone."
          actions={
            <>
              <CloseButton>Keep it</CloseButton>
              <ActionButton variant="danger" action={() => leave(deleteAccount, 'Your account was deleted')}>
                Delete for ever
              </ActionButton>
            </>
          }
        />
      </Choice>
    </>
  );
}
