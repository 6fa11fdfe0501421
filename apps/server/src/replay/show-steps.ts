import { SPECTATOR, SYSTEM } from '#game/game';
import { showEvents } from '#game/stream';
import { isoTime } from '#game/time';
import type { getReplay } from '#protocol/matches';
import type { ResponseOf } from '#protocol/route';
import type { MatchHistory } from '../play/read-match';

export type ShownReplay = ResponseOf<typeof getReplay>;

export function showSteps({ game, steps }: MatchHistory): ShownReplay['steps'] {
  return steps.map(({ seq, at, actor, events, state }) => ({
    seq,
    at: isoTime(at),
    playerId: actor === SYSTEM.id ? null : actor,
    events: showEvents(game, events, SPECTATOR),
    view: game.view(state, SPECTATOR),
  }));
}
