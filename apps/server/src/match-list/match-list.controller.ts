import { Controller, Module } from '@nestjs/common';
import { isSolo, type Game } from '#game/game';
import type { MatchState } from '#game/stream';
import { listMatches, listTurns } from '#protocol/match-list';
import { armsLeftOut } from '../analytics/filter';
import { Catalog } from '../catalog/catalog';
import { CatalogModule } from '../catalog/catalog.module';
import { departureOf } from '../http/departure';
import { Endpoint, Input, type Answer } from '../http/endpoint';
import { Play } from '../play/play';
import { PlayModule } from '../play/play.module';
import { Presenter } from '../play/presenter';
import { viewerOf, type Asked } from '../players/caller';
import { Projections } from '../projections/projections';
import { Clock } from '../runtime/clock';
import { findGame, gameNamed, hostedGames } from '../runtime/games';
import { matchPage, reportedPage, selectionPage, type ListedMatch } from './match-list.query';
import { readRunningMatches } from './running-matches.query';

@Controller()
export class MatchListController {
  constructor(
    private readonly projections: Projections,
    private readonly play: Play,
    private readonly presenter: Presenter,
    private readonly catalog: Catalog,
    private readonly clock: Clock,
  ) {}

  @Endpoint(listMatches)
  async list(@Input() { query, caller, reply }: Asked<typeof listMatches>): Answer<typeof listMatches> {
    const game = query.game === undefined ? undefined : gameNamed(query.game, 'invalid');
    const viewer = viewerOf(caller);
    const selects = query.slice !== undefined || query.sample !== undefined;
    const read = game?.reported ? reportedPage : selects ? selectionPage : matchPage;
    const without = game && armsLeftOut(this.catalog.current(game), query);
    const listing = { asked: query, viewer, now: this.clock.now(), without };
    const { items, next } = await this.projections.query(read, listing, { signal: departureOf(reply.raw) });
    // In a cluster, the projector may host a game that this replica does not.
    const hosted = items.filter(({ game }) => findGame(game));
    const matches = await Promise.all(hosted.map((match) => this.upToDate(match)));
    return { items: await this.presenter.list(matches, viewer), next };
  }

  @Endpoint(listTurns)
  async turns(@Input() { caller }: Asked<typeof listTurns>): Answer<typeof listTurns> {
    const playerId = caller.actor.id;
    const games = hostedGames().flatMap(({ id, seating }) => (seating?.awaits ? id : []));
    const ids = await this.projections.query(readRunningMatches, { playerId, games });
    const waiting = [];
    // One at a time, so that moves get in between.
    for (const id of ids) {
      const found = await this.play.matchIfReadable(id);
      if (found?.game.seating?.awaits?.(found.match.state).includes(playerId)) waiting.push(found);
    }
    waiting.sort((one, other) => one.match.updatedAt - other.match.updatedAt);
    return { items: await this.presenter.headers(waiting) };
  }

  /** A duel in play is stored only now and then. That state has to do if the log cannot give a newer one. */
  private async upToDate(stored: ListedMatch): Promise<MatchState & { game: Game }> {
    const game = gameNamed(stored.game);
    if (isSolo(game) || game.status(stored.state) !== 'playing') return { ...stored, game };
    const { match } = await this.play.match(stored.id).catch(() => ({ match: stored }));
    return { ...match, game };
  }
}

@Module({ imports: [CatalogModule, PlayModule], controllers: [MatchListController] })
export class MatchListModule {}
