import { Readable } from 'node:stream';
import { Injectable, StreamableFile } from '@nestjs/common';
import type { Actor } from '#game/game';
import { careerStream } from '#game/match-id';
import { isoTime } from '#game/time';
import { Play } from '../play/play';
import { accountStatus } from '../players/account-status';
import { AccountsDatabase } from '../players/accounts-database';
import { Players } from '../players/players';
import { Projections } from '../projections/projections';
import { Clock } from '../runtime/clock';
import { findMatch, hostedGames } from '../runtime/games';
import { AuditTrail, changesTo } from '../staff/audit-trail';
import { EventStore } from '../store/event-store';
import { streamPages } from '../store/read';
import { readMatchIds, readReported } from './profile.queries';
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
    private readonly accounts: AccountsDatabase,
    private readonly trail: AuditTrail,
    private readonly clock: Clock,
  ) {}

  /** What can be refused is read before the first piece goes out; the history then streams. */
  async of(actor: Actor): Promise<StreamableFile> {
    const playerId = actor.id;
    const row = await this.players.row(playerId);
    const viewer = { playerId, designer: false };
    const careerGames = hostedGames().filter((game) => game.career);
    const careers = await Promise.all(
      careerGames.map(async (game) => [game.id, await this.play.career(game, actor)] as const),
    );
    const profile = await this.profiles.of(playerId, viewer);
    const { outsideId, reportedAs, ...standing } = await accountStatus(this.accounts.db, playerId, this.clock.now());
    const actions = [];
    for await (const { at, action, details } of this.trail.all(changesTo(playerId)))
      actions.push({ at, action, details });
    const account = { registered: !!row?.login, createdAt: row ? isoTime(row.created_at) : null, outsideId };
    const head = {
      player: { ...profile.player, timeZone: actor.timeZone, ...account },
      profile,
      careers: Object.fromEntries(careers),
      support: { ...standing, actions },
      reported: reportedAs === null ? [] : await this.projections.query(readReported, reportedAs),
    };
    const matches = (await this.projections.query(readMatchIds, actor.id)).map(findMatch);
    const streams = [
      ...careerGames.map((game) => ({ game, stream: careerStream(game.id, actor.id) })),
      ...matches.filter(({ game }) => !game.career).map(({ game, location }) => ({ game, stream: location.stream })),
    ];

    const { store } = this;
    async function* pieces(): AsyncGenerator<string> {
      yield `${JSON.stringify(head).slice(0, -1)},"history":[`;
      let separator = '\n';
      for (const { game, stream } of streams) {
        for await (const page of streamPages(store, stream)) {
          const entries = page.map((append) =>
            JSON.stringify({ game: game.id, ...timelineEntry(game, append, viewer) }),
          );
          yield separator + entries.join(',\n');
          separator = ',\n';
        }
      }
      yield '\n]}\n';
    }
    return new StreamableFile(Readable.from(pieces(), { objectMode: false }), {
      type: 'application/json; charset=utf-8',
      disposition: 'attachment; filename="kibitz-data.json"',
    });
  }
}
