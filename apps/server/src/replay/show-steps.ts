import { SYSTEM } from '#game/game';
import { showEvents } from '#game/stream';
import { isoTime } from '#game/time';
import type { getReplay } from '#protocol/matches';
import type { ResponseOf } from '#protocol/route';
import type { MatchHistory } from '../play/read-match';

type ShownStep = ResponseOf<typeof getReplay>['steps'][number];

/** As that player saw them, or with `null` a spectator. Being the designer adds nothing to a replay. */
export function* showSteps({ game, steps, match }: MatchHistory, playerId: string | null): Generator<ShownStep> {
  const viewer = { playerId, designer: false, hindsight: game.status(match.state) === 'finished' };
  for (const { seq, at, claimedAt, actor, events, state } of steps) {
    yield {
      seq,
      at: isoTime(at),
      claimedAt: typeof claimedAt === 'number' ? isoTime(claimedAt) : undefined,
      playerId: actor === SYSTEM.id ? null : actor,
      events: showEvents(game, events, viewer),
      view: game.view(state, viewer),
    };
  }
}
