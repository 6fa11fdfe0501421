import { Controller } from '@nestjs/common';
import { getLeaderboard, getMatchRating } from '#protocol/leaderboards';
import { CodedError } from '../../errors';
import { Endpoint, Input, type Answer } from '../../http/endpoint';
import { Play } from '../../play/play';
import { playerIdFor, type Asked } from '../../players/caller';
import { Players } from '../../players/players';
import { Projections } from '../../projections/projections';
import { offsetOf } from '../../runtime/cursor';
import { gameNamed } from '../../runtime/games';
import { whyUnrated } from './projections';
import { readLeaderboard, readUnratedReason, showPlace } from './standings';

@Controller()
export class LeaderboardsController {
  constructor(
    private readonly projections: Projections,
    private readonly players: Players,
    private readonly play: Play,
  ) {}

  @Endpoint(getLeaderboard)
  async leaderboard(@Input() { params, query, caller }: Asked<typeof getLeaderboard>): Answer<typeof getLeaderboard> {
    const { population, limit, cursor, around } = query;
    const from =
      around !== undefined && cursor === undefined ? { playerId: playerIdFor(around, caller) } : offsetOf(cursor);
    const game = gameNamed(params.game).id;
    const { places, total, next } = await this.projections.query(readLeaderboard, { game, population, limit, from });
    const nameOf = await this.players.names(places.map(({ playerId }) => playerId));
    const items = places.map((place) => showPlace(place, nameOf(place.playerId)));
    return { items, next: next === null ? null : String(next), total };
  }

  @Endpoint(getMatchRating)
  async rating(@Input() { params }: Asked<typeof getMatchRating>): Answer<typeof getMatchRating> {
    const { game, match } = await this.play.match(params.id);
    const reason = whyUnrated(game, match.state);
    if (reason) return { rated: false, reason };
    const { population } = game.summary(match.state);
    const later = await this.projections.query(readUnratedReason, { game: game.id, population, matchId: match.id });
    if (later === undefined)
      throw new CodedError('unavailable', 'rebuilding', 'This match is still being rated. Try again in a moment.', 2);
    return { rated: later === null, reason: later };
  }
}
