import { Controller, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { share } from '#analytics/rates';
import { GAMES } from '#engines/registry';
import type { Population } from '#game/game';
import { isoTime } from '#game/time';
import type { Chart, Section } from '#protocol/figures';
import { getAchievementAnalytics } from '#protocol/profiles';
import type { InputOf, ResponseOf } from '#protocol/route';
import { asTable, measureRows } from '../../http/csv';
import { Endpoint, Input } from '../../http/endpoint';
import { Projections } from '../../projections/projections';
import { ACHIEVEMENT_IDS, ACHIEVEMENTS } from './definitions';
import { countAwards } from './queries';
import { achievementSlice } from './slice';

interface Awards {
  readonly players: ReadonlyMap<string, number>;
  readonly earners: ReadonlyMap<string, number>;
  readonly earnedInMatches: ReadonlySet<string>;
}

function chartOf(game: string, population: Population, awards: Awards): Chart {
  const { earners, earnedInMatches } = awards;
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
    bars: ACHIEVEMENT_IDS.filter((id) => ACHIEVEMENTS[id].game === game).map((id) => ({
      label: ACHIEVEMENTS[id].title,
      description: ACHIEVEMENTS[id].description,
      ...share(earners.get(id) ?? 0, players),
      slice: earnedInMatches.has(id) ? achievementSlice.of({ id, players: population }) : undefined,
    })),
  };
}

@Controller()
export class AchievementsController {
  constructor(private readonly projections: Projections) {}

  @Endpoint(getAchievementAnalytics)
  async shares(
    @Input() { query: { population, format } }: InputOf<typeof getAchievementAnalytics>,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<ResponseOf<typeof getAchievementAnalytics> | string> {
    const { value, asOf, behind } = await this.projections.read(countAwards, population);
    const sections = GAMES.map(({ id, title }): Section => {
      const described = Object.values(ACHIEVEMENTS).filter(({ game }) => game === id);
      return {
        key: id,
        title,
        description: described.map((each) => `${each.title}: ${each.description}`).join(' '),
        figures: [],
        charts: [chartOf(id, population, value)],
      };
    });
    const rows = sections.flatMap((section) => measureRows(section.title, section));
    return asTable(reply, { format }, 'achievements', { population, asOf: isoTime(asOf), behind, sections }, rows);
  }
}
