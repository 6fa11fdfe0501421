import { Bot, LogIn } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { STRENGTHS, type Strength, type TableControl } from '#game/kit/table/shapes';
import { urlOf } from '@/browser/base-path';
import { lobbyHref, matchHref } from '@/browser/links';
import { ActionButton } from '@/data/action-button';
import type { LiveMatch } from '@/data/live-match';
import { withdraw } from '@/data/quick-match';
import type { HostedGame } from '@/game-ui/games';
import { ButtonLink } from '@/ui/button';
import { ignoreSecondClick } from '@/ui/double-click';
import { Input } from '@/ui/field';
import { plural, sentenceCase } from '@/ui/format';
import { CopyLinkButton } from '@/ui/link-buttons';
import { Tabs } from '@/ui/tabs';
import type { Table } from '../types';
import { Seats } from './seats';
import { clockInWords, nameAt } from './words';

interface Props {
  live: LiveMatch<Table>;
  game: HostedGame;
}

/** A table that has not begun, or never did. */
export function WaitingRoom({ live, game }: Props): ReactNode {
  const { match } = live;
  const { view } = match;
  const { seat, size, seats, mode, turnSeconds } = view;
  if (view.outcome) {
    return (
      <>
        <h2 className="text-xl">This table {view.outcome === 'cancelled' ? 'was closed' : 'has expired'}</h2>
        <p className="text-sm text-muted">Play never began, so there is nothing to replay.</p>
        <ButtonLink href={lobbyHref(game.id)} variant="primary">
          New match
        </ButtonLink>
      </>
    );
  }
  const terms = [
    seat === null && game.card.blurb,
    turnSeconds !== null && `Each move must come within ${clockInWords(turnSeconds)}.`,
    view.private && 'The table is private: only its link leads here.',
    mode === 'quick' && seat !== null ? 'Keep this page open.' : 'Play begins when every seat is taken.',
  ];
  const wanted = plural(size - seats.length, 'more player');
  return (
    <>
      <div role="status">
        <h2 className="text-xl wrap-anywhere">
          {seat === null
            ? `${nameAt(match, 0)} invites you to play`
            : `${mode === 'quick' ? 'Looking' : 'Waiting'} for ${wanted}`}
        </h2>
        <p className="mt-1 text-sm text-muted">{terms.filter(Boolean).join(' ')}</p>
      </div>
      <Seats match={match} view={view} />
      {seat === null ? (
        <ActionButton variant="primary" size="lg" icon={LogIn} action={() => sendOnce(live, { type: 'join' })}>
          Join
        </ActionButton>
      ) : (
        <Seated live={live} game={game} />
      )}
    </>
  );
}

export function sendOnce(live: LiveMatch<Table>, command: TableControl): Promise<unknown> {
  ignoreSecondClick();
  return live.send(command);
}

function Seated({ live, game }: Props): ReactNode {
  const router = useRouter();
  const [strength, setStrength] = useState<Strength>('medium');
  const { id, view } = live.match;
  const leave = async (): Promise<void> => {
    ignoreSecondClick();
    await withdraw(live);
    router.replace(lobbyHref(game.id));
  };
  return (
    <>
      {view.mode !== 'quick' && (
        <>
          <Input
            label="Invite link"
            hint="To play another seat yourself, open it in a private window."
            readOnly
            value={urlOf(matchHref(id))}
            onFocus={(event) => event.target.select()}
          />
          <CopyLinkButton variant="primary" path={matchHref(id)}>
            Copy the link
          </CopyLinkButton>
        </>
      )}
      {view.seat === 0 && game.has.moves && (
        <div className="flex flex-wrap gap-2 border-t pt-4 *:grow">
          <Tabs
            label="Strength"
            value={strength}
            options={STRENGTHS.map((value) => ({ value, label: sentenceCase(value) }))}
            onChange={setStrength}
          />
          <ActionButton icon={Bot} action={() => sendOnce(live, { type: 'addBot', strength })}>
            Add a bot
          </ActionButton>
        </div>
      )}
      <ActionButton variant="ghost" action={leave}>
        Leave
      </ActionButton>
    </>
  );
}
