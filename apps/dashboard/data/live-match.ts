import { useEffect, useEffectEvent, useMemo, useSyncExternalStore } from 'react';
import type { GameId, TypesByGame } from '#engines/registry';
import type { Connection } from '#protocol/client/live';
import type { Step } from '#protocol/frames';
import type { CommandAnswer, Match } from '#protocol/matches';
import { toast } from '@/ui/toast';
import { client } from './client';
import { useConnection } from './connection';
import { MatchFollower, type Advance } from './match-follower';
import { ensurePlayer, useSession } from './session';
import { ViewFollower } from './view-follower';

type Command<G extends GameId> = TypesByGame[G]['command'] & { seq?: number };

export interface LiveMatch<G extends GameId = GameId> {
  /** `view`, `seq` and `status` follow every step; the rest is read again when the status changes. */
  readonly match: Match<G>;
  /** The step that led to this view; null when it was made before this page opened. */
  readonly step: Step<G> | null;
  /** The viewer's legal moves; none unless the game's `advance` is `server`. */
  readonly moves: readonly TypesByGame[G]['command'][];
  /** The viewer's player id, seated or not; null for a visitor. */
  readonly playerId: string | null;
  readonly connection: Connection;
  /** Rejects with the `KibitzError` of a refusal. A visitor first becomes a guest. */
  readonly send: (command: Command<G>) => Promise<CommandAnswer<G>>;
  /** As `send`, but shows a refusal as a toast and then gives null. */
  readonly act: (command: Command<G>) => Promise<CommandAnswer<G> | null>;
  readonly onStep: (listener: (step: Step<G>) => void) => () => void;
}

/** Watches a match. `advance` must be the same function at each render. */
export function useLiveMatch<G extends GameId>(
  id: string,
  advance?: Advance<G> | 'server',
): { live: LiveMatch<G> | null; error: Error | null } {
  const follower = useMemo(
    () => (advance === 'server' ? new ViewFollower<G>(client, id) : new MatchFollower<G>(client, id, advance)),
    [id, advance],
  );
  const read = (): typeof follower.state => follower.state;
  const { match, step, moves, error } = useSyncExternalStore(follower.subscribe, read, read);
  const playerId = useSession().player?.id ?? null;
  const connection = useConnection();
  const game = match?.game;

  useEffect(() => follower.start(), [follower]);
  useEffect(() => {
    if (follower.state.match && connection === 'open') follower.reload();
  }, [follower, playerId, connection]);

  const commands = useMemo(() => {
    if (!game) return null;
    const send = async (command: Command<G>): Promise<CommandAnswer<G>> => {
      await ensurePlayer();
      return follower.send(game, command);
    };
    const act = (command: Command<G>): Promise<CommandAnswer<G> | null> =>
      send(command).catch((refusal: unknown) => (toast.error(refusal), null));
    return { send, act, onStep: follower.onStep };
  }, [follower, game]);

  return { live: match && commands && { match, step, moves, playerId, connection, ...commands }, error };
}

/** Hears each step once and in order, whoever made it, as soon as the view includes it: for sounds and effects. */
export function useSteps<G extends GameId>({ onStep }: LiveMatch<G>, listener: (step: Step<G>) => void): void {
  const hear = useEffectEvent(listener);
  useEffect(() => onStep((step) => hear(step)), [onStep]);
}
