import { Controller } from '@nestjs/common';
import { checkLevels, getLevel, listLevels, publishLevels } from '#protocol/catalog';
import type { InputOf, ResponseOf } from '#protocol/route';
import { viewerOf, type Caller } from '../http/caller';
import { badCursor } from '../http/cursor';
import { Endpoint, Input, Who } from '../http/endpoint';
import { ProblemError } from '../http/problem';
import { gameNamed } from '../play/games';
import { Catalog } from './catalog';
import { Publisher } from './publisher';

type LevelReport = ResponseOf<typeof checkLevels>;

@Controller()
export class LevelsController {
  constructor(
    private readonly catalog: Catalog,
    private readonly publisher: Publisher,
  ) {}

  @Endpoint(listLevels)
  async list(@Input() { params, query }: InputOf<typeof listLevels>): Promise<ResponseOf<typeof listLevels>> {
    const game = gameNamed(params.game);
    const { levels: support } = game;
    if (!support) return { items: [], next: null };
    const edition = await this.catalog.refresh(game);
    const order = support.order(edition.library);
    const first = query.cursor === undefined ? 0 : order.indexOf(query.cursor);
    if (first < 0) throw badCursor();
    const page = order.slice(first, first + query.limit).flatMap((id) => edition.levels.get(id) ?? []);
    return { items: page.map((level) => support.outline(level, edition)), next: order[first + query.limit] ?? null };
  }

  @Endpoint(getLevel)
  async level(@Who() caller: Caller | null, @Input() { params }: InputOf<typeof getLevel>): Promise<object> {
    const game = gameNamed(params.game);
    const edition = await this.catalog.refresh(game);
    const level = edition.levels.get(params.id);
    if (!level || !game.levels)
      throw new ProblemError(404, 'level-not-found', `${game.title} has no level with this id.`);
    return game.levels.show(level, edition, viewerOf(caller));
  }

  @Endpoint(checkLevels)
  async check(@Input() { params, body }: InputOf<typeof checkLevels>): Promise<LevelReport> {
    const { levels, report } = await this.publisher.checkLevels(gameNamed(params.game), body);
    return { levels: levels.map(({ id }) => id), report: [...report] };
  }

  @Endpoint(publishLevels)
  async publish(@Input() { params, body }: InputOf<typeof publishLevels>): Promise<LevelReport> {
    const { levels, report } = await this.publisher.publishLevels(gameNamed(params.game), body);
    return { levels: levels.map(({ id }) => id), report: [...report] };
  }
}
