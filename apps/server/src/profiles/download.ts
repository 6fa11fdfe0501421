import { Injectable } from '@nestjs/common';
import { careerStream } from '#game/match-id';
import { isoTime } from '#game/time';
import { Play } from '../play/play';
import { viewerOf, type Caller } from '../players/caller';
import { Players } from '../players/players';
import { Projections } from '../projections/projections';
import { findMatch, hostedGames } from '../runtime/games';
import { EventStore } from '../store/event-store';
import { streamPages } from '../store/read';
import { readMatchIds } from './profile.queries';
import { Profiles } from './profiles';
import { timelineEntry } from './timeline';

/** A player's own data as one JSON document. Events take their public form, so it gives no answer away. */
@Injectable()
export class Download {
  constructor(
    private readonly players: Players,
    private readonly profiles: Profiles,
    private readonly play: Play,
    private readonly projections: Projections,
    private readonly store: EventStore,
  ) {}

  /** What can be refused is read before the first piece goes out; the history then streams. */
  async of(caller: Caller): Promise<AsyncIterable<string>> {
    const { actor } = caller;
    const { player, registered } = await this.players.me(caller);
    const row = await this.players.row(actor.id);
    const careerGames = hostedGames().filter((game) => game.career);
    const careers = await Promise.all(
      careerGames.map(async (game) => [game.id, await this.play.career(game, actor)] as const),
    );
    const head = {
      player: { ...player, registered, createdAt: row ? isoTime(row.created_at) : null },
      profile: await this.profiles.of(actor.id, viewerOf(caller)),
      careers: Object.fromEntries(careers),
    };
    const matches = (await this.projections.query(readMatchIds, actor.id)).map(findMatch);
    const streams = [
      ...careerGames.map((game) => ({ game, stream: careerStream(game.id, actor.id) })),
      ...matches.filter(({ game }) => !game.career).map(({ game, location }) => ({ game, stream: location.stream })),
    ];

    const { store } = this;
    return (async function* pieces() {
      yield `${JSON.stringify(head).slice(0, -1)},"history":[`;
      let separator = '\n';
      for (const { game, stream } of streams) {
        for await (const page of streamPages(store, stream)) {
          const entries = page.map((append) =>
            JSON.stringify({ game: game.id, ...timelineEntry(game, append, viewerOf(caller)) }),
          );
          yield separator + entries.join(',\n');
          separator = ',\n';
        }
      }
      yield '\n]}\n';
    })();
  }
}
