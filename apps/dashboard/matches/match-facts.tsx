import { Bot, FlaskConical, Hourglass, Radio } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import type { MatchHeader } from '#protocol/matches';
import { findCard, gameTitle } from '@/games/games';
import { Badge } from '@/ui/badge';
import { sentenceCase } from '@/ui/format';
import { PlayerName } from '@/ui/player-name';

export function matchTitle({ game, level }: MatchHeader, view: object | undefined): string {
  if (level === null) return gameTitle(game);
  const title = view && findCard(game)?.levelTitle?.(view as never);
  return `${gameTitle(game)} · ${title || `Level ${level}`}`;
}

/** A duel that nobody joined has no moves to show. */
export function neverBegan({ level, players }: Pick<MatchHeader, 'level' | 'players'>): boolean {
  return level === null && players.length < 2;
}

export function MatchPlayers({ match }: { match: MatchHeader }): ReactNode {
  return (
    <span>
      {match.players.map((player, seat) => (
        <Fragment key={player.id}>
          {seat > 0 && ' against '}
          <span className="font-medium text-ink">
            <PlayerName player={player} link />
          </span>
        </Fragment>
      ))}
    </span>
  );
}

/** Where a match stands, and whether real people played it. */
export function MatchBadges({ match }: { match: MatchHeader }): ReactNode {
  const { status, outcome, population, level } = match;
  return (
    <>
      {status === 'waiting' && <Badge icon={Hourglass}>Waiting</Badge>}
      {status === 'playing' && (
        <Badge tone="accent" icon={Radio}>
          {level === null ? 'Live' : 'In progress'}
        </Badge>
      )}
      {outcome !== null && outcome !== 'won' && <Badge>{sentenceCase(outcome)}</Badge>}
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
