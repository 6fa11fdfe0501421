import { Controller, type StreamableFile } from '@nestjs/common';
import { careerStream } from '#game/match-id';
import { deleteAccount } from '#protocol/accounts';
import { downloadMyData, findPlayers, getProfile, getTimeline, type Profile } from '#protocol/profiles';
import { CodedError } from '../errors';
import { Endpoint, Input, type Answer } from '../http/endpoint';
import { Streams } from '../play/streams';
import { accountOf, Accounts } from '../players/accounts';
import { playerIdFor, viewerOf, type Asked } from '../players/caller';
import { Players, showAccount } from '../players/players';
import { Clock } from '../runtime/clock';
import { offsetOf } from '../runtime/cursor';
import { gameNamed } from '../runtime/games';
import { EventStore } from '../store/event-store';
import { Departure } from './departure';
import { Download } from './download';
import { Profiles } from './profiles';
import { appendsBefore, openTo, timelineEntry } from './timeline';

@Controller()
export class ProfilesController {
  constructor(
    private readonly profiles: Profiles,
    private readonly players: Players,
    private readonly accounts: Accounts,
    private readonly store: EventStore,
    private readonly streams: Streams,
    private readonly download: Download,
    private readonly departure: Departure,
    private readonly clock: Clock,
  ) {}

  @Endpoint(getProfile)
  profile(@Input() { params, caller }: Asked<typeof getProfile>): Promise<Profile> {
    return this.profiles.of(playerIdFor(params.id, caller), viewerOf(caller));
  }

  @Endpoint(findPlayers)
  async find(@Input() { query }: Asked<typeof findPlayers>): Answer<typeof findPlayers> {
    const { search, limit } = query;
    // A cursor names the last player shown. One from an older version is an offset.
    const [, createdAt, id] = /^(\d{1,15})\.(.+)$/.exec(query.cursor ?? '') ?? [];
    const past = id === undefined ? offsetOf(query.cursor) : { created_at: Number(createdAt), id };
    const rows = await this.players.search(search, past, limit + 1);
    const last = rows.length > limit ? rows[limit - 1] : undefined;
    const items = rows.slice(0, limit).map((row) => ({ ...showAccount(row), signsInOutside: row.linked !== null }));
    const reportedOnly = await this.players.reportedOnly(search);
    return { items, next: last ? `${last.created_at}.${last.id}` : null, reportedOnly };
  }

  @Endpoint(getTimeline)
  async history(@Input() { params, query, caller }: Asked<typeof getTimeline>): Answer<typeof getTimeline> {
    const game = gameNamed(params.game);
    if (!game.career)
      throw new CodedError('missing', 'no-career', `${game.title} has matches only. List them by player.`);
    const playerId = playerIdFor(params.id, caller);
    await this.players.nameOfExisting(playerId);
    const before = query.cursor === undefined ? Infinity : offsetOf(query.cursor);
    const stream = careerStream(game.id, playerId);
    const { revision } = await this.streams.read(game, stream);
    const appends = await appendsBefore(this.store, stream, Math.min(before, revision), query.limit);
    const oldest = appends.at(-1)?.revision ?? 0;
    const viewer = viewerOf(caller);
    const entries = appends.map((append) => timelineEntry(game, append, viewer));
    return {
      items: await openTo(viewer, this.store, game, entries, this.clock.now()),
      next: oldest > 0 ? String(oldest) : null,
    };
  }

  @Endpoint(downloadMyData)
  myData(@Input() { caller }: Asked<typeof downloadMyData>): Promise<StreamableFile> {
    return this.download.of(caller.actor);
  }

  @Endpoint(deleteAccount)
  async remove(@Input() { caller }: Asked<typeof deleteAccount>): Promise<object> {
    await this.accounts.erase(accountOf(caller));
    await this.departure.settle(caller.actor.id);
    return {};
  }
}
