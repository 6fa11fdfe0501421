import { Bot, LoaderCircle, LogIn } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState, type ComponentProps, type ReactNode } from 'react';
import { urlOf } from '@/browser/base-path';
import { lobbyHref, matchHref } from '@/browser/links';
import { useNow } from '@/browser/timers';
import { ActionButton } from '@/data/action-button';
import type { LiveMatch } from '@/data/live-match';
import { useStartMatch } from '@/data/play';
import { withdraw } from '@/data/quick-match';
import { Button, ButtonLink } from '@/ui/button';
import { ignoreSecondClick } from '@/ui/double-click';
import { Input } from '@/ui/field';
import { formatDuration } from '@/ui/format';
import { CopyLinkButton } from '@/ui/link-buttons';
import { PlayerName } from '@/ui/player-name';

type Live = LiveMatch<'mineseeker'>;

const OFFER_BOT_AFTER_MS = 8000;

/** A match that has not begun, or never did. */
export function Waiting({ live }: { live: Live }): ReactNode {
  const { view } = live.match;
  if (view.outcome) return <Closed live={live} />;
  if (view.seats.red.playerId !== live.playerId) return <Invitation live={live} />;
  return view.mode === 'quick' ? <Searching live={live} /> : <Inviting live={live} />;
}

function Closed({ live }: { live: Live }): ReactNode {
  const { mode, outcome } = live.match.view;
  return (
    <>
      <h2 className="text-xl">
        This {mode === 'quick' ? 'quick match' : 'invitation'}{' '}
        {outcome === 'cancelled' ? 'was cancelled' : 'has expired'}
      </h2>
      <p className="text-sm text-muted">Nobody joined it, so there is nothing to replay.</p>
      <ButtonLink href={lobbyHref('mineseeker')} variant="primary">
        New match
      </ButtonLink>
    </>
  );
}

function Invitation({ live }: { live: Live }): ReactNode {
  const join = (): Promise<unknown> => {
    ignoreSecondClick();
    return live.send({ type: 'join' });
  };
  const [host] = live.match.players;
  const { turnSeconds } = live.match.view;
  return (
    <>
      <h2 className="text-xl">{host && <PlayerName player={host} />} invites you to play</h2>
      <p className="text-sm text-muted">
        Take turns on one minefield. A mine scores and lets you move again; the first to 26 wins.
        {turnSeconds !== null && ` Each move must come within ${formatDuration(turnSeconds * 1000)}.`}
      </p>
      <ActionButton variant="primary" size="lg" icon={LogIn} action={join}>
        Join the match
      </ActionButton>
    </>
  );
}

/** Withdraws the match, and then goes on to something else. */
function WithdrawButton({
  live,
  onDone,
  ...rest
}: { live: Live; onDone: () => void } & ComponentProps<typeof Button>): ReactNode {
  const action = async (): Promise<void> => {
    ignoreSecondClick();
    await withdraw(live);
    onDone();
  };
  return <ActionButton action={action} {...rest} />;
}

function CancelButton({ live }: { live: Live }): ReactNode {
  const router = useRouter();
  return (
    <WithdrawButton variant="ghost" live={live} onDone={() => router.replace(lobbyHref('mineseeker'))}>
      Cancel
    </WithdrawButton>
  );
}

function Inviting({ live }: { live: Live }): ReactNode {
  const path = matchHref(live.match.id);
  return (
    <>
      <h2 className="text-xl">Invite a friend</h2>
      <Input
        label="Invite link"
        hint="The match begins when someone opens it and joins. To play both sides, open it in a private window."
        readOnly
        value={urlOf(path)}
        onFocus={(event) => event.target.select()}
        className="text-left"
      />
      <CopyLinkButton variant="primary" path={path}>
        Copy the link
      </CopyLinkButton>
      <CancelButton live={live} />
    </>
  );
}

function Searching({ live }: { live: Live }): ReactNode {
  const [since] = useState(Date.now);
  const waited = Math.max(0, useNow(1000) - since);
  const start = useStartMatch('mineseeker');
  return (
    <>
      <LoaderCircle aria-hidden className="mx-auto size-8 animate-spin text-accent" />
      <h2 className="text-xl">Looking for an opponent</h2>
      <p className="text-sm text-muted tabular-nums">Waiting for {formatDuration(waited)}. Keep this page open.</p>
      {waited >= OFFER_BOT_AFTER_MS && (
        <WithdrawButton variant="primary" icon={Bot} live={live} onDone={() => start.mutate({ opponent: 'bot' })}>
          Play a bot instead
        </WithdrawButton>
      )}
      <CancelButton live={live} />
    </>
  );
}
