import { Eye, LogOut } from 'lucide-react';
import type { ReactNode } from 'react';
import { matchesHref } from '@/browser/links';
import { signOut } from '@/data/session';
import { Button, ButtonLink } from '@/ui/button';
import { PageHeader } from '@/ui/page';
import { roleNeeded } from '@/ui/roles';
import { EmptyState } from '@/ui/states';
import type { HostedGame } from './games';

/** In place of a game's own page, for a member whose role does not playtest. */
export function NotPlaying({ game }: { game: HostedGame }): ReactNode {
  return (
    <>
      <PageHeader title={game.title} />
      <div className="card">
        <EmptyState
          icon={Eye}
          title="Your role does not play"
          action={
            <>
              <ButtonLink href={matchesHref({ game: game.id })}>Watch matches</ButtonLink>
              <Button icon={LogOut} onClick={signOut}>
                Sign out and play
              </Button>
            </>
          }
        >
          Staff play only as a playtest, which can show answers. {roleNeeded('designer')}. To play as yourself, open
          this page in a private window, or sign out; you will need your sign-in link to come back.
        </EmptyState>
      </div>
    </>
  );
}
