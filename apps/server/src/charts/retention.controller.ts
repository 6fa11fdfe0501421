import { Controller } from '@nestjs/common';
import type { Mark } from '#protocol/figures';
import { getActivity, getLeaving, getRetention } from '#protocol/retention';
import { Analyst } from '../analytics/analyst';
import { activityQuery } from '../analytics/retention/activity';
import { leavingQuery } from '../analytics/retention/leaving';
import { retentionQuery } from '../analytics/retention/retention';
import { Catalog } from '../catalog/catalog';
import { marksOf } from '../catalog/marks';
import { asTable } from '../http/csv';
import { Endpoint, Input, type Answer } from '../http/endpoint';
import type { Asked } from '../players/caller';
import { gameNamed } from '../runtime/games';

/** Whether players come back, and where they leave. */
@Controller()
export class RetentionController {
  constructor(
    private readonly analyst: Analyst,
    private readonly catalog: Catalog,
  ) {}

  @Endpoint(getRetention)
  async retention(@Input() asked: Asked<typeof getRetention>): Answer<typeof getRetention> {
    const [{ game }, { days, cohort, table }] = [asked.params, asked.query];
    const counted = await this.analyst.ask(retentionQuery, game, asked, { days, cohort });
    const answer = { ...counted, marks: this.marks(game) };
    if (table === 'days') return asTable(asked, `${game}-retention`, answer, answer.days);
    const rows = answer.cohorts.flatMap(({ date, players, days }) =>
      // A cohort that began today has no day that is over, and still has its size.
      (days.length > 0 ? days : [{}]).map((day) => ({ cohort: date, cohortPlayers: players, ...day })),
    );
    return asTable(asked, `${game}-cohorts`, answer, rows);
  }

  @Endpoint(getActivity)
  async activity(@Input() asked: Asked<typeof getActivity>): Answer<typeof getActivity> {
    const { game } = asked.params;
    const answer = await this.analyst.ask(activityQuery, game, asked, {});
    return asTable(asked, `${game}-activity`, { ...answer, marks: this.marks(game) }, answer.items);
  }

  @Endpoint(getLeaving)
  async leaving(@Input() asked: Asked<typeof getLeaving>): Answer<typeof getLeaving> {
    const { game } = asked.params;
    const answer = await this.analyst.ask(leavingQuery, game, asked, {});
    return asTable(asked, `${game}-leaving`, answer, answer.items);
  }

  /** Nothing says when a par that was saved for a reported game reached its players. */
  private marks(id: string): Mark[] {
    const game = gameNamed(id);
    return game.reported ? [] : marksOf(this.catalog.current(game));
  }
}
