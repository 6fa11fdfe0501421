import { Controller } from '@nestjs/common';
import {
  checkLevels,
  getLevel,
  importShippedLevels,
  listLevelChanges,
  listLevels,
  publishLevels,
  rollBackLevels,
  withdrawLevel,
  type LevelCheck,
  type LevelReport,
} from '#protocol/catalog';
import { departureOf } from '../http/departure';
import { Endpoint, Input, type Answer } from '../http/endpoint';
import { viewerOf, type Asked } from '../players/caller';
import { badCursor } from '../runtime/cursor';
import { gameNamed } from '../runtime/games';
import { Staff } from '../staff/staff';
import { offeredTo } from './arms';
import { Catalog, findLevel } from './catalog';
import { levelChangesPage } from './level-changes';
import { LevelPublisher } from './level-publisher';
import { offlineBoard } from './offline-boards';

@Controller()
export class LevelsController {
  constructor(
    private readonly catalog: Catalog,
    private readonly publisher: LevelPublisher,
    private readonly staff: Staff,
  ) {}

  @Endpoint(listLevels)
  async list(@Input() { params, query, caller }: Asked<typeof listLevels>): Answer<typeof listLevels> {
    const game = gameNamed(params.game);
    const { levels: support } = game;
    if (!support) return { items: [], next: null };
    const catalog = offeredTo(game, await this.catalog.refresh(game), caller?.actor);
    const order = support.order(catalog.library);
    const first = query.cursor === undefined ? 0 : order.indexOf(query.cursor);
    if (first < 0) throw badCursor();
    const page = order.slice(first, first + query.limit).flatMap((id) => catalog.levels.get(id) ?? []);
    return { items: page.map((level) => support.outline(level, catalog)), next: order[first + query.limit] ?? null };
  }

  @Endpoint(getLevel)
  async level(@Input() { params, caller }: Asked<typeof getLevel>): Promise<object> {
    const game = gameNamed(params.game);
    const catalog = offeredTo(game, await this.catalog.refresh(game), caller?.actor);
    const level = findLevel(game, catalog, params.id);
    const shown = game.levels?.show(level, catalog, viewerOf(caller)) ?? level;
    const board = offlineBoard(game, level);
    // A field of the level's own keeps its name.
    return board === null ? shown : { board, rulesVersion: catalog.rulesVersion, ...shown };
  }

  @Endpoint(checkLevels)
  check(@Input() { params, query, body, reply }: Asked<typeof checkLevels>): Promise<LevelCheck> {
    return this.publisher.check(gameNamed(params.game), body, query.prefer, departureOf(reply.raw));
  }

  @Endpoint(publishLevels)
  publish(@Input() { params, query, body, caller }: Asked<typeof publishLevels>): Promise<LevelReport> {
    return this.publisher.upload(gameNamed(params.game), caller.actor.id, body, query.prefer);
  }

  @Endpoint(importShippedLevels)
  importShipped(@Input() { params, query, caller }: Asked<typeof importShippedLevels>): Promise<LevelReport> {
    return this.publisher.importShipped(gameNamed(params.game), caller.actor.id, query.prefer);
  }

  @Endpoint(withdrawLevel)
  withdraw(@Input() { params, caller }: Asked<typeof withdrawLevel>): Promise<LevelReport> {
    return this.publisher.withdraw(gameNamed(params.game), caller.actor.id, params.id);
  }

  @Endpoint(listLevelChanges)
  async changes(@Input() { params, query, caller }: Asked<typeof listLevelChanges>): Answer<typeof listLevelChanges> {
    const game = gameNamed(params.game);
    return levelChangesPage(game, await this.catalog.refresh(game), query, await this.staff.authorsFor(caller));
  }

  @Endpoint(rollBackLevels)
  rollBack(@Input() { params, caller }: Asked<typeof rollBackLevels>): Promise<LevelReport> {
    return this.publisher.rollBack(gameNamed(params.game), caller.actor.id, Number(params.number));
  }
}
