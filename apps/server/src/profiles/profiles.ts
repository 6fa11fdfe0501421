import { Injectable } from '@nestjs/common';
import { isSolo, type Viewer } from '#game/game';
import { oldProfileOf } from '#protocol/games/old-profile';
import type { Profile } from '#protocol/profiles';
import { populationOf } from '../players/built-in';
import { Players } from '../players/players';
import { Projections } from '../projections/projections';
import { gameNamed } from '../runtime/games';
import { Settings } from '../settings/settings';
import { showPlace } from './leaderboards/standings';
import { readProfile } from './profile.queries';

@Injectable()
export class Profiles {
  constructor(
    private readonly projections: Projections,
    private readonly players: Players,
    private readonly settings: Settings,
  ) {}

  async of(id: string, viewer: Viewer): Promise<Profile> {
    return this.named(id, await this.players.nameOfExisting(id), viewer);
  }

  /** The player need have no account. */
  async named(id: string, name: string, viewer: Viewer): Promise<Profile> {
    const population = populationOf(id);
    const read = await this.projections.query(readProfile, id);
    // Whoever has a match's id may watch it, so others are not given that of a solo or private one.
    const seesAll = viewer.staff || viewer.playerId === id || (this.settings.demo && population === 'simulated');
    const isHidden = (game: string, matchId: string | null): boolean =>
      !seesAll && (isSolo(gameNamed(game)) || read.privateMatches.has(matchId ?? ''));
    const games = Object.fromEntries(
      read.games.map(({ game, place, record, ratings, totals }) => [
        game,
        {
          standing: place && showPlace(place, name),
          record,
          ratings: ratings.filter(({ matchId }) => !isHidden(game, matchId)),
          totals: totals.filter(({ key }) => seesAll || !gameNamed(game).counters?.[key]?.secret),
        },
      ]),
    );
    return {
      player: { id, name, population },
      games,
      ...oldProfileOf(games),
      achievements: read.achievements.map((achievement) =>
        isHidden(achievement.game, achievement.matchId) ? { ...achievement, matchId: null } : achievement,
      ),
    };
  }
}
