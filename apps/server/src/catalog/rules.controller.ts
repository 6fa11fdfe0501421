import { Controller } from '@nestjs/common';
import { GAMES } from '#engines/registry';
import { patchBetween } from '#game/merge-patch';
import { isoTime } from '#game/time';
import { getRules, getServer, publishRules, type RulesVersion } from '#protocol/catalog';
import type { InputOf, ResponseOf } from '#protocol/route';
import { CodedError } from '../errors';
import { Endpoint, Input } from '../http/endpoint';
import { Clock } from '../runtime/clock';
import { gameNamed } from '../runtime/games';
import { VERSION } from '../runtime/package';
import { Settings } from '../settings/settings';
import { Catalog } from './catalog';
import type { Edition } from './edition';
import { Publisher } from './publisher';

export function showRules({ history, rulesVersion }: Edition, version = rulesVersion): RulesVersion {
  const published = history[version - 1];
  if (!published) throw new CodedError('missing', 'version-not-found', `The rules go up to version ${rulesVersion}.`);
  const { rules, note, at } = published;
  const changes = patchBetween(history[version - 2]?.rules ?? rules, rules);
  return { version, rules, note, publishedAt: isoTime(at), changes };
}

@Controller()
export class RulesController {
  constructor(
    private readonly catalog: Catalog,
    private readonly publisher: Publisher,
    private readonly settings: Settings,
    private readonly clock: Clock,
  ) {}

  @Endpoint(getServer)
  server(): ResponseOf<typeof getServer> {
    const games = GAMES.map(({ id, title }) => ({ id, title }));
    return { version: VERSION, demo: this.settings.demo, now: isoTime(this.clock.now()), games };
  }

  @Endpoint(getRules)
  async rules(@Input() { params, query }: InputOf<typeof getRules>): Promise<RulesVersion> {
    return showRules(await this.catalog.refresh(gameNamed(params.game)), query.version);
  }

  @Endpoint(publishRules)
  async publish(@Input() { params, body }: InputOf<typeof publishRules>): Promise<RulesVersion> {
    const game = gameNamed(params.game);
    const version = await this.publisher.publishRules(game, body);
    return showRules(this.catalog.current(game), version);
  }
}
