import { Controller } from '@nestjs/common';
import { listMatches } from '#protocol/match-list';
import type { InputOf, ResponseOf } from '#protocol/route';
import { viewerOf, type Caller } from '../../http/caller';
import { Endpoint, Input, Who } from '../../http/endpoint';
import { Clock } from '../../ops/clock';
import { gameNamed } from '../../play/games';
import { Presenter } from '../../play/presenter';
import { Projections } from '../projections';
import { matchPage } from './list.query';

@Controller()
export class MatchListController {
  constructor(
    private readonly projections: Projections,
    private readonly presenter: Presenter,
    private readonly clock: Clock,
  ) {}

  @Endpoint(listMatches)
  async list(
    @Input() { query }: InputOf<typeof listMatches>,
    @Who() caller: Caller | null,
  ): Promise<ResponseOf<typeof listMatches>> {
    if (query.game !== undefined) gameNamed(query.game, 400);
    const viewer = viewerOf(caller);
    const { items, next } = await this.projections.query(matchPage, { asked: query, viewer, now: this.clock.now() });
    const matches = items.map((match) => ({ ...match, game: gameNamed(match.game) }));
    return { items: await this.presenter.list(matches, viewer), next };
  }
}
