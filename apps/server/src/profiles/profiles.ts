import { Injectable } from '@nestjs/common';
import type { Viewer } from '#game/game';
import { locateMatch } from '#game/match-id';
import type { Profile, Standing } from '#protocol/profiles';
import { populationOf } from '../players/built-in';
import { Players } from '../players/players';
import { Projections } from '../projections/projections';
import { Settings } from '../settings/settings';
import { showPlace } from './leaderboards/leaderboards.controller';
import type { Place } from './leaderboards/standings';
import { readProfile } from './profile.query';

@Injectable()
export class Profiles {
  constructor(
    private readonly projections: Projections,
    private readonly players: Players,
    private readonly settings: Settings,
  ) {}

  async of(id: string, viewer: Viewer): Promise<Profile> {
    const name = await this.players.nameOfExisting(id);
    const population = populationOf(id);
    const { places, duels, achievements } = await this.projections.query(readProfile, id);
    const standing = (place: Place | null): Standing | null => place && showPlace(place, name);
    // Whoever has a match's id may watch it, and a solo match is its player's own business.
    const seesSolo = viewer.designer || viewer.playerId === id || (this.settings.demo && population === 'simulated');
    return {
      player: { id, name, population },
      mineseeker: { standing: standing(places.mineseeker), ...duels },
      collapse: { standing: standing(places.collapse) },
      wordplay: { standing: standing(places.wordplay) },
      achievements: achievements.map((achievement) =>
        seesSolo || locateMatch(achievement.matchId ?? '')?.ownerId === null
          ? achievement
          : { ...achievement, matchId: null },
      ),
    };
  }
}
