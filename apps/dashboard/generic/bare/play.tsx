import { Clapperboard } from 'lucide-react';
import type { ReactNode } from 'react';
import { isSolo } from '#game/game';
import { commandForms, CommandForms } from '@/board/move-controls';
import { useMoveQueue, useSingleMove } from '@/board/sending';
import { lobbyHref, matchHref, replayHref } from '@/browser/links';
import type { LiveMatch } from '@/data/live-match';
import type { HostedGame } from '@/game-ui/games';
import { MatchBadges, MatchPlayers, matchTitle } from '@/matches/match-facts';
import { ButtonLink } from '@/ui/button';
import { Card } from '@/ui/card';
import { CopyLinkButton } from '@/ui/link-buttons';
import { PageHeader } from '@/ui/page';
import { describeEvents, inOneLine } from '../steps';
import type { Bare } from '../types';
import { Board } from './board';

export function Play({ live, game }: { live: LiveMatch<Bare>; game: HostedGame }): ReactNode {
  const { match, step, moves } = live;
  const { id, status } = match;
  const queue = useMoveQueue(live.send);
  const single = useSingleMove(live.send);
  const send = isSolo(game) ? queue.send : single;
  const winner = match.players.find((player) => player.id === match.winnerId);
  // Legal moves leave out such commands as joining and giving up. A plain view without them has every form already.
  const shownAbove = status === 'playing' && !game.has.moves && !game.board;
  const others = shownAbove ? [] : commandForms(game).filter(({ type }) => !moves.some((move) => move.type === type));

  return (
    <div className="mx-auto max-w-4xl">
      <PageHeader title={matchTitle(game, match, match.view)} back={{ href: lobbyHref(game.id), label: 'Lobby' }}>
        <div className="flex flex-wrap items-center gap-2 text-sm">
          <MatchPlayers match={match} />
          <MatchBadges game={game} match={match} />
        </div>
      </PageHeader>
      <div className="grid grid-cols-1 items-start gap-6 md:grid-cols-[minmax(0,1fr)_19rem]">
        <Board
          match={match}
          view={match.view}
          events={step?.events ?? []}
          playing={status === 'waiting' ? undefined : { moves, send }}
        />
        <div className="flex flex-col gap-3">
          <p role="status" className="text-sm wrap-anywhere text-muted empty:-mt-3">
            {queue.refusal ?? (step && inOneLine(describeEvents(step.events, {})))}
          </p>
          {status === 'waiting' && (
            <CopyLinkButton variant="primary" path={matchHref(id)}>
              Copy the invite link
            </CopyLinkButton>
          )}
          {status === 'finished' ? (
            <section aria-label="Result" className="felt flex animate-rise flex-col gap-2 rounded-card p-5">
              <h2 className="mb-2 text-2xl font-bold wrap-anywhere">
                {winner ? `${winner.id === live.playerId ? 'You' : winner.name} won` : 'The match is over'}
              </h2>
              <ButtonLink href={lobbyHref(game.id)} variant="gold">
                New match
              </ButtonLink>
              <ButtonLink href={replayHref(id)} icon={Clapperboard} variant="onFelt">
                Watch replay
              </ButtonLink>
            </section>
          ) : (
            others.length > 0 && (
              <Card title="Other actions">
                <div className="flex flex-col gap-3">
                  <CommandForms forms={others} send={send} />
                </div>
              </Card>
            )
          )}
        </div>
      </div>
    </div>
  );
}
