import { Injectable } from '@nestjs/common';
import { GAMES } from '#engines/registry';
import type { Append } from '#game/append';
import type { Game } from '#game/game';
import { catalogStream, streamCategory } from '#game/match-id';
import { Log } from '../runtime/log';
import { EventStore } from '../store/event-store';
import { LogFollower } from '../store/log-follower';
import { streamPages } from '../store/read';
import { emptyEdition, foldEdition, type Edition } from './edition';

/** Each game's published rules and levels, in memory, kept up with the log. */
@Injectable()
export class Catalog {
  private readonly editions = new Map<string, Edition>();

  constructor(
    private readonly store: EventStore,
    follower: LogFollower,
    log: Log,
  ) {
    follower.listen(({ stream }) => {
      if (streamCategory(stream) !== 'catalog') return;
      const game = GAMES.find(({ id }) => catalogStream(id) === stream);
      if (game) this.refresh(game).catch((err: unknown) => log.warn({ err }, 'A publication could not be read'));
    });
  }

  /** May trail another replica's publication by a moment. */
  current(game: Game): Edition {
    return this.editions.get(game.id) ?? emptyEdition(game);
  }

  /** The edition as the store has it now. */
  async refresh(game: Game): Promise<Edition> {
    for await (const page of streamPages(this.store, catalogStream(game.id), this.current(game).revision)) {
      for (const append of page) this.add(game, append);
    }
    return this.current(game);
  }

  /** Refreshes may overlap, so an append that is not the next one has been folded already. */
  private add(game: Game, append: Append): void {
    const edition = this.current(game);
    if (append.revision === edition.revision) this.editions.set(game.id, foldEdition(game, edition, append));
  }
}
