import { Controller } from '@nestjs/common';
import { share } from '#analytics/rates';
import type { Population } from '#game/game';
import { isoTime } from '#game/time';
import type { Chart, Section } from '#protocol/figures';
import { getAchievementAnalytics } from '#protocol/profiles';
import { asTable, measureRows } from '../../http/csv';
import { departureOf } from '../../http/departure';
import { Endpoint, Input, type Answer } from '../../http/endpoint';
import type { Asked } from '../../players/caller';
import { Projections } from '../../projections/projections';
import { hostedGames } from '../../runtime/games';
import { achievementsIn, type Declared } from './feats';
import { achievementSlice, countAwards } from './queries';

interface Awards {
  readonly players: ReadonlyMap<string, number>;
  readonly earners: readonly { game: string; achievement: string; count: number; some_match: string }[];
}

function chartOf(game: string, listed: readonly Declared[], population: Population, awards: Awards): Chart {
  const players = awards.players.get(game) ?? 0;
  return {
    key: `${game}-achievements`,
    label: 'Players who have earned each achievement',
    unit: 'share',
    of: 'players',
    xLabel: 'Achievement',
    yLabel: 'Share of players',
    n: players,
    layout: 'rows',
    bars: listed.map(({ id, title, description }) => {
      const earned = awards.earners.find((row) => row.game === game && row.achievement === id);
      const slice = earned?.some_match ? achievementSlice.of({ id, players: population }) : undefined;
      return { label: title, description, ...share(earned?.count ?? 0, players), slice };
    }),
  };
}

@Controller()
export class AchievementsController {
  constructor(private readonly projections: Projections) {}

  @Endpoint(getAchievementAnalytics)
  async shares(@Input() asked: Asked<typeof getAchievementAnalytics>): Answer<typeof getAchievementAnalytics> {
    const { population } = asked.query;
    const signal = departureOf(asked.reply.raw);
    const { value, asOf, behind } = await this.projections.read(countAwards, population, { signal });
    const sections = hostedGames()
      .filter(({ achievements }) => achievements)
      .map((game): Section => {
        const { id, title } = game;
        const described = achievementsIn(game);
        return {
          key: id,
          title,
          description: described.map((each) => `${each.title}: ${each.description}`).join(' '),
          figures: [],
          charts: [chartOf(id, described, population, value)],
        };
      });
    const rows = sections.flatMap((section) => measureRows(section.title, section));
    return asTable(asked, 'achievements', { population, asOf: isoTime(asOf), behind, sections }, rows);
  }
}
