import { Controller } from '@nestjs/common';
import { getLeaderboard, type Standing } from '#protocol/profiles';
import type { InputOf, ResponseOf } from '#protocol/route';
import { playerIdFor, type Caller } from '../../http/caller';
import { offsetOf } from '../../http/cursor';
import { Endpoint, Input, Who } from '../../http/endpoint';
import { gameNamed } from '../../play/games';
import { Players } from '../../players/players';
import { Projections } from '../../projections/projections';
import { readLeaderboard, type Place } from './standings';

export function showPlace({ rank, playerId, ...result }: Place, name: string): Standing {
  return { rank, player: { id: playerId, name }, ...result };
}

@Controller()
export class LeaderboardsController {
  constructor(
    private readonly projections: Projections,
    private readonly players: Players,
  ) {}

  @Endpoint(getLeaderboard)
  async leaderboard(
    @Who() caller: Caller | null,
    @Input() { params, query }: InputOf<typeof getLeaderboard>,
  ): Promise<ResponseOf<typeof getLeaderboard>> {
    const { population, limit, cursor, around } = query;
    const from =
      around !== undefined && cursor === undefined ? { playerId: playerIdFor(around, caller) } : offsetOf(cursor);
    const game = gameNamed(params.game).id;
    const { places, total, next } = await this.projections.query(readLeaderboard, { game, population, limit, from });
    const nameOf = await this.players.names(places.map(({ playerId }) => playerId));
    const items = places.map((place) => showPlace(place, nameOf(place.playerId)));
    return { items, next: next === null ? null : String(next), total };
  }
}
