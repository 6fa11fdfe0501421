import { Injectable } from '@nestjs/common';
import type { Append } from '#game/append';
import type { Game } from '#game/game';
import { levelIdOf } from '#game/levels';
import { catalogStream, streamCategory } from '#game/match-id';
import { refuse, type Refusal } from '#game/refusal';
import { CodedError } from '../errors';
import { hostedGames } from '../runtime/games';
import { Log } from '../runtime/log';
import { EventStore } from '../store/event-store';
import { LogFollower } from '../store/log-follower';
import { streamPages } from '../store/read';
import { foldCatalog } from './fold-catalog';
import { emptyCatalog, type GameCatalog, type Level } from './game-catalog';

/** Each game's published rules and levels, in memory, kept up with the log. */
@Injectable()
export class Catalog {
  private readonly catalogs = new Map<string, GameCatalog>();

  constructor(
    private readonly store: EventStore,
    follower: LogFollower,
    log: Log,
  ) {
    const isCatalog = (stream: string): boolean => streamCategory(stream) === 'catalog';
    follower.listen(({ stream }) => {
      const game = isCatalog(stream) && hostedGames().find(({ id }) => catalogStream(id) === stream);
      if (game) this.refresh(game).catch((err: unknown) => log.warn({ err }, 'A publication could not be read'));
    }, isCatalog);
  }

  /** May trail another replica's publication by a moment. */
  current(game: Game): GameCatalog {
    return this.catalogs.get(game.id) ?? emptyCatalog(game);
  }

  /** The catalog as the store has it now. */
  async refresh(game: Game): Promise<GameCatalog> {
    for await (const page of streamPages(this.store, catalogStream(game.id), this.current(game).revision)) {
      for (const append of page) this.add(game, append);
    }
    return this.current(game);
  }

  /** Refreshes may overlap, so an append that is not the next one has been folded already. */
  private add(game: Game, append: Append): void {
    const catalog = this.current(game);
    if (append.revision === catalog.revision) this.catalogs.set(game.id, foldCatalog(game, catalog, append));
  }
}

/** The level in play that a request names, however it spells the id. */
export function findLevel(game: Game, catalog: GameCatalog, given: string): Level {
  const id = levelIdOf(game, given);
  const level = catalog.levels.get(id);
  if (level) return level;
  throw CodedError.from(noSuchLevel(game, catalog, id));
}

export function noSuchLevel(game: Game, { levels, withdrawn }: GameCatalog, id: string): Refusal {
  if (game.reported) {
    return refuse(
      'level-not-found',
      `${game.title} is played elsewhere, so none of its levels is kept here.`,
      'missing',
    );
  }
  const [example] = levels.keys();
  const unknown = `${game.title} has no level with this id.${example ? ` One that it has is ${example}.` : ''}`;
  const detail = withdrawn.has(id) ? `Level ${id} has been withdrawn.` : unknown;
  return refuse('level-not-found', detail, 'missing');
}
