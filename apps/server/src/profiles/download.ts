import { Readable } from 'node:stream';
import { Injectable, StreamableFile } from '@nestjs/common';
import { SPECTATOR, type Actor, type Game, type Viewer } from '#game/game';
import { careerStream } from '#game/match-id';
import { isoTime } from '#game/time';
import type { TimelineEntry } from '#protocol/profiles';
import { Play } from '../play/play';
import { accountStatus } from '../players/account-status';
import { AccountsDatabase } from '../players/accounts-database';
import { populationOf } from '../players/built-in';
import { noSuchPlayer, Players } from '../players/players';
import { Projections } from '../projections/projections';
import { Clock } from '../runtime/clock';
import { findMatch, hostedGames } from '../runtime/games';
import { AuditTrail, changesTo } from '../staff/audit-trail';
import { EventStore } from '../store/event-store';
import { streamPages } from '../store/read';
import { readMatchIds, readReported } from './profile.queries';
import { Profiles } from './profiles';
import { openTo, timelineEntry } from './timeline';

type Entry = TimelineEntry & { game: string };

/** A player's data as one JSON document. Events take their public form, so it gives no answer away. */
@Injectable()
export class Download {
  constructor(
    private readonly players: Players,
    private readonly profiles: Profiles,
    private readonly play: Play,
    private readonly projections: Projections,
    private readonly store: EventStore,
    private readonly accounts: AccountsDatabase,
    private readonly trail: AuditTrail,
    private readonly clock: Clock,
  ) {}

  /**
   * What can be refused is read before the first piece goes out; the history then streams.
   * `reader` is the member who asks, if the player does not.
   */
  async of(actor: Actor, reader?: Viewer): Promise<StreamableFile> {
    const head = JSON.stringify(await this.headOf(actor));
    const history = this.history(actor.id, await this.projections.query(readMatchIds, actor.id), reader);
    async function* pieces(): AsyncGenerator<string> {
      yield `${head.slice(0, -1)},"history":[`;
      let separator = '\n';
      for await (const entries of history) {
        if (entries.length === 0) continue;
        yield separator + entries.map((entry) => JSON.stringify(entry)).join(',\n');
        separator = ',\n';
      }
      yield '\n]}\n';
    }
    return new StreamableFile(Readable.from(pieces(), { objectMode: false }), {
      type: 'application/json; charset=utf-8',
      disposition: 'attachment; filename="kibitz-data.json"',
    });
  }

  private async headOf(actor: Actor): Promise<object> {
    const { id, timeZone } = actor;
    const row = await this.players.row(id);
    const { outsideId, reportedAs, ...standing } = await accountStatus(this.accounts.db, id, this.clock.now());
    if (!row && outsideId === null && populationOf(id) === 'human') throw noSuchPlayer();
    const name = (await this.players.names([id]))(id);
    const profile = await this.profiles.named(id, name, { playerId: id, designer: false });
    const careers = await Promise.all(
      careerGames().map(async (game) => [game.id, await this.play.career(game, actor)] as const),
    );
    const actions = [];
    for await (const { at, action, details } of this.trail.all(changesTo(id))) actions.push({ at, action, details });
    const account = { registered: !!row?.login, createdAt: row ? isoTime(row.created_at) : null, outsideId };
    return {
      player: { ...profile.player, timeZone, ...account },
      profile,
      careers: Object.fromEntries(careers),
      support: { ...standing, actions },
      reported: reportedAs === null ? [] : await this.projections.query(readReported, reportedAs),
    };
  }

  /** A reader is not given what would help in play that still goes on: a hand of cards, or today's daily puzzle. */
  private async *history(playerId: string, matchIds: readonly string[], reader?: Viewer): AsyncGenerator<Entry[]> {
    const own = { playerId, designer: false };
    for (const game of careerGames()) yield* this.entriesIn(game, careerStream(game.id, playerId), own, reader);
    for (const matchId of matchIds) {
      const { game, location } = findMatch(matchId);
      if (game.career) continue;
      const isSecret = reader && game.status((await this.play.match(matchId)).match.state) !== 'finished';
      yield* this.entriesIn(game, location.stream, isSecret ? SPECTATOR : own, reader);
    }
  }

  private async *entriesIn(game: Game, stream: string, viewer: Viewer, reader?: Viewer): AsyncGenerator<Entry[]> {
    for await (const page of streamPages(this.store, stream)) {
      const all = page.map((append) => timelineEntry(game, append, viewer));
      const shown = reader ? await openTo(reader, this.store, game, all, this.clock.now()) : all;
      yield shown.map((entry) => ({ game: game.id, ...entry }));
    }
  }
}

function careerGames(): Game[] {
  return hostedGames().filter((game) => game.career);
}
