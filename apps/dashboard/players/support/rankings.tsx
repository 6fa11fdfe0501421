import { CircleSlash, Eye, EyeOff, Undo2 } from 'lucide-react';
import Link from 'next/link';
import { useState, type ReactNode } from 'react';
import { listMatches } from '#protocol/match-list';
import { getMatch, type MatchHeader } from '#protocol/matches';
import { getProfile, type Profile } from '#protocol/profiles';
import { getSupportFile, hidePlayer, restoreMatch, unhidePlayer, voidMatch, type SupportFile } from '#protocol/support';
import { replayHref } from '@/browser/links';
import { useApi, usePages } from '@/data/api';
import { client } from '@/data/client';
import { gameOption, useGame, useGames } from '@/game-ui/games';
import { formatList, formatTime, plural } from '@/ui/format';
import { Paged } from '@/ui/states';
import { Tabs } from '@/ui/tabs';
import { because, ChangeDialog, Row, Tool } from './tool';

const RANKS = [getSupportFile, getProfile];

export function LeaderboardsRow({ file: { player, hidden } }: { file: SupportFile }): ReactNode {
  const params = { id: player.id };
  const hide = async (reason: string): Promise<string> => {
    await client.call(hidePlayer, { params, body: because(reason) });
    return 'Hidden from leaderboards';
  };
  const show = async (): Promise<string> => {
    await client.call(unhidePlayer, { params, body: {} });
    return 'Shown on leaderboards again';
  };
  return hidden ? (
    <Row title="Leaderboards" text={<strong className="font-semibold text-warn">Hidden from all of them.</strong>}>
      <Tool label="Show again" icon={Eye}>
        <ChangeDialog
          title="Show on leaderboards again?"
          description="They take the place that all their play has earned."
          confirm="Show again"
          change={show}
          outdates={RANKS}
        />
      </Tool>
    </Row>
  ) : (
    <Row title="Leaderboards" text="Shown wherever they are ranked.">
      <Tool label="Hide" icon={EyeOff}>
        <ChangeDialog
          title="Hide from leaderboards?"
          description="They go on playing, and their matches still count for their opponents."
          confirm="Hide player"
          reason="optional"
          change={hide}
          outdates={RANKS}
        />
      </Tool>
    </Row>
  );
}

export function RatedMatchesRows({ file, profile }: { file: SupportFile; profile: Profile }): ReactNode {
  const rated = Object.values(profile.games).flatMap(({ ratings }) => ratings).length;
  return (
    <>
      <Row
        title="Ratings"
        text={rated === 0 ? 'No rated matches.' : `${plural(rated, 'rated match', 'rated matches')}.`}
      >
        {rated > 0 && (
          <Tool label="Void a match" icon={CircleSlash}>
            <VoidDialog profile={profile} />
          </Tool>
        )}
      </Row>
      {file.voidedMatches.map((id) => (
        <VoidedRow key={id} playerId={file.player.id} matchId={id} />
      ))}
    </>
  );
}

/** "Won against ada". */
function resultOf({ players }: MatchHeader, playerId: string): ReactNode {
  const others = players.filter(({ id }) => id !== playerId);
  const own = players.find(({ id }) => id === playerId)?.placing;
  const result = others.every(({ placing }) => placing === own) ? 'Drew' : own === 1 ? 'Won' : 'Lost';
  return (
    <>
      {result} against <bdi>{formatList(others.map(({ name }) => name))}</bdi>
    </>
  );
}

function VoidDialog({ profile: { player, games } }: { profile: Profile }): ReactNode {
  const played = useGames().filter(({ id }) => games[id]?.ratings.length);
  const [game, setGame] = useState(played[0]?.id ?? '');
  const [matchId, setMatchId] = useState('');
  const list = usePages(listMatches, { query: { player: player.id, game, status: 'finished', limit: 100 } });
  const rated = new Set(games[game]?.ratings.map((each) => each.matchId));
  const voidChosen = async (reason: string): Promise<string> => {
    await client.call(voidMatch, { params: { id: player.id }, body: { matchId, ...because(reason) } });
    return 'The match is voided';
  };
  return (
    <ChangeDialog
      title="Void a match"
      description="Everyone’s rating is worked out again without it. Its replay stays, and you can restore it."
      confirm="Void match"
      ready={rated.has(matchId)}
      reason="optional"
      change={voidChosen}
      outdates={RANKS}
    >
      {played.length > 1 && <Tabs label="Game" value={game} options={played.map(gameOption)} onChange={setGame} />}
      <div
        role="radiogroup"
        aria-label="Rated matches"
        className="max-h-64 divide-y overflow-y-auto rounded-control border"
      >
        <Paged list={list} empty={null}>
          {(matches) =>
            matches
              .filter(({ id }) => rated.has(id))
              .map((match) => (
                <div key={match.id} className="flex items-center gap-3 pr-3 text-sm has-checked:bg-accent-soft">
                  <label className="flex min-w-0 flex-1 cursor-pointer items-center gap-3 py-2 pl-3">
                    <input
                      type="radio"
                      name="match"
                      className="size-4 shrink-0 accent-accent"
                      checked={match.id === matchId}
                      onChange={() => setMatchId(match.id)}
                    />
                    <span className="min-w-0 font-medium wrap-anywhere">
                      {resultOf(match, player.id)}
                      <span className="block text-xs font-normal text-muted">{formatTime(match.updatedAt)}</span>
                    </span>
                  </label>
                  <Link href={replayHref(match.id)} target="_blank" prefetch={false} className="link py-1">
                    Replay<span className="sr-only"> (opens a new tab)</span>
                  </Link>
                </div>
              ))
          }
        </Paged>
      </div>
    </ChangeDialog>
  );
}

function VoidedRow({ playerId, matchId }: { playerId: string; matchId: string }): ReactNode {
  const match = useApi(getMatch, { params: { id: matchId } }).data;
  const game = useGame(match?.game);
  const restore = async (): Promise<string> => {
    await client.call(restoreMatch, { params: { id: playerId, matchId }, body: {} });
    return 'The match counts again';
  };
  const text = (
    <>
      <Link href={replayHref(matchId)} prefetch={false} className="link">
        {match ? resultOf(match, playerId) : 'Replay'}
      </Link>
      {match && ` in ${game?.title ?? match.game}, ${formatTime(match.updatedAt)}.`}
    </>
  );
  return (
    <Row title="Voided match" text={text}>
      <Tool label="Restore" icon={Undo2}>
        <ChangeDialog
          title="Restore this match?"
          description="It counts again in the ratings of all who played in it."
          confirm="Restore match"
          change={restore}
          outdates={RANKS}
        />
      </Tool>
    </Row>
  );
}
