import { Injectable } from '@nestjs/common';
import type { Game, Viewer } from '#game/game';
import type { MatchState } from '#game/stream';
import { isoTime } from '#game/time';
import type { getMatch, MatchHeader } from '#protocol/matches';
import type { ResponseOf } from '#protocol/route';
import { CodedError } from '../errors';
import { Players } from '../players/players';
import { Clock } from '../runtime/clock';
import { isGameFault } from '../runtime/game-faults';
import { placingsOf } from './placings';

export type ShownMatch = ResponseOf<typeof getMatch>;

/** Puts a match into the API's form for one viewer. */
@Injectable()
export class Presenter {
  constructor(
    private readonly players: Players,
    private readonly clock: Clock,
  ) {}

  /** Throws unless the viewer may see the match. */
  admit(game: Game, { state }: MatchState, viewer: Viewer): void {
    const refusal = viewer.designer ? null : game.refuseViewer?.(state, viewer, this.clock.now());
    if (refusal) throw CodedError.from(refusal);
  }

  async header(game: Game, match: MatchState): Promise<MatchHeader> {
    return headerOf(game, match, await this.players.names(game.summary(match.state).players));
  }

  async headers(matches: readonly { game: Game; match: MatchState }[]): Promise<MatchHeader[]> {
    const nameOf = await this.players.names(matches.flatMap(({ game, match }) => game.summary(match.state).players));
    return matches.map(({ game, match }) => headerOf(game, match, nameOf));
  }

  /** Those that the viewer may see and their game can show, with one look-up for all of their players' names. */
  async list(matches: readonly (MatchState & { game: Game })[], viewer: Viewer): Promise<ShownMatch[]> {
    const open = matches.filter(
      ({ game, state }) => viewer.designer || !game.refuseViewer?.(state, viewer, this.clock.now()),
    );
    const nameOf = await this.players.names(open.flatMap(({ game, state }) => game.summary(state).players));
    return open.flatMap((match) => {
      try {
        return { ...headerOf(match.game, match, nameOf), view: match.game.view(match.state, viewer) };
      } catch (error) {
        if (isGameFault(error)) return [];
        throw error;
      }
    });
  }

  async match(game: Game, match: MatchState, viewer: Viewer): Promise<ShownMatch> {
    this.admit(game, match, viewer);
    return { ...(await this.header(game, match)), view: game.view(match.state, viewer) };
  }
}

function headerOf(
  game: Game,
  { id, seq, state, startedAt, updatedAt }: MatchState,
  nameOf: (id: string) => string,
): MatchHeader {
  const summary = game.summary(state);
  const { players, scores, rulesVersion, population, level, mode, outcome, winnerId } = summary;
  const placings = placingsOf(summary);
  return {
    id,
    game: game.id,
    status: game.status(state),
    seq,
    rulesVersion,
    population,
    level,
    mode,
    outcome,
    winnerId,
    players: players.map((playerId, seat) => ({
      id: playerId,
      name: nameOf(playerId),
      score: scores[seat] ?? 0,
      placing: placings?.[seat] ?? null,
    })),
    startedAt: isoTime(startedAt),
    updatedAt: isoTime(updatedAt),
  };
}
