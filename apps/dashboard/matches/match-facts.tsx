import { Bot, FlaskConical, Hourglass, Radio, WifiOff } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { isSolo } from '#game/game';
import type { MatchHeader } from '#protocol/matches';
import type { HostedGame } from '@/game-ui/games';
import { sentenceCase } from '@/ui/format';
import { Badge } from '@/ui/inline';
import { PlayerName } from '@/ui/player-name';

export function matchTitle({ title, card }: HostedGame, { level }: MatchHeader, view: object | undefined): string {
  if (level === null) return title;
  return `${title} · ${(view && card.levelTitle?.(view)) || `Level ${level}`}`;
}

/** A match that too few joined has no moves to show. */
export function neverBegan(
  { seats, card }: HostedGame,
  { status, players }: MatchHeader,
  view: object | undefined,
): boolean {
  return status === 'waiting' || players.length < seats.min || (view !== undefined && card.began?.(view) === false);
}

export function MatchPlayers({ match }: { match: MatchHeader }): ReactNode {
  const last = match.players.length - 1;
  return (
    <span>
      {match.players.map((player, seat) => (
        <Fragment key={player.id}>
          {seat > 0 && (last === 1 ? ' against ' : seat === last ? ' and ' : ', ')}
          <span className="font-medium text-ink">
            <PlayerName player={player} link />
          </span>
        </Fragment>
      ))}
    </span>
  );
}

/** Where a match stands, and whether real people played it. */
export function MatchBadges({ game, match }: { game: HostedGame; match: MatchHeader }): ReactNode {
  const { status, outcome, population, mode } = match;
  return (
    <>
      {status === 'waiting' && <Badge icon={Hourglass}>Waiting</Badge>}
      {status === 'playing' && (
        <Badge tone="accent" icon={Radio}>
          {isSolo(game) ? 'In progress' : 'Live'}
        </Badge>
      )}
      {outcome !== null && outcome !== 'won' && <Badge>{sentenceCase(outcome)}</Badge>}
      {mode === 'offline' && <Badge icon={WifiOff}>Played offline</Badge>}
      <PopulationBadge population={population} />
    </>
  );
}

/** Play by people needs no label. */
export function PopulationBadge({ population }: Pick<MatchHeader, 'population'>): ReactNode {
  if (population === 'human') return null;
  const simulated = population === 'simulated';
  return (
    <Badge tone={simulated ? 'info' : 'warn'} icon={simulated ? Bot : FlaskConical}>
      {sentenceCase(population)}
    </Badge>
  );
}
