import { Controller, Module, type StreamableFile } from '@nestjs/common';
import { isoTime } from '#game/time';
import { eraseOutsideIds } from '#protocol/results';
import * as routes from '#protocol/support';
import { Endpoint, Input, type Answer } from '../http/endpoint';
import { PlayModule } from '../play/play.module';
import { accountStatus } from '../players/account-status';
import { Accounts } from '../players/accounts';
import { AccountsDatabase } from '../players/accounts-database';
import { populationOf } from '../players/built-in';
import { humanActor, viewerOf, type Asked } from '../players/caller';
import { PasswordResets } from '../players/password-resets';
import { noSuchPlayer, Players, showAccount } from '../players/players';
import { PlayersModule } from '../players/players.module';
import { Departure } from '../profiles/departure';
import { Download } from '../profiles/download';
import { ProfilesModule } from '../profiles/profiles.module';
import { Clock } from '../runtime/clock';
import { gameNamed } from '../runtime/games';
import { Settings } from '../settings/settings';
import { AuditTrail, changesTo } from '../staff/audit-trail';
import { StaffModule } from '../staff/staff.controller';
import { readPlayerId } from '../tables/posted';
import { Bans } from './bans';
import { ModerationController } from './moderation.controller';
import { Rankings } from './rankings';
import { Wallets } from './wallets';

const CHANGES_SHOWN = 50;

/** Looks after one player's account. */
@Controller()
export class SupportController {
  constructor(
    private readonly database: AccountsDatabase,
    private readonly players: Players,
    private readonly accounts: Accounts,
    private readonly resets: PasswordResets,
    private readonly rankings: Rankings,
    private readonly wallets: Wallets,
    private readonly trail: AuditTrail,
    private readonly download: Download,
    private readonly departure: Departure,
    private readonly settings: Settings,
    private readonly clock: Clock,
  ) {}

  @Endpoint(routes.getSupportFile)
  async file(@Input() { params }: Asked<typeof routes.getSupportFile>): Promise<routes.SupportFile> {
    const row = await this.players.existing(params.id);
    const { outsideId, ...status } = await accountStatus(this.database.db, row.id, this.clock.now());
    return {
      player: { ...showAccount(row), outsideId },
      ...status,
      wallets: await this.wallets.of(humanActor(row)),
      voidedMatches: await this.rankings.voidedFor(row.id),
      history: (await this.trail.page(changesTo(row.id), CHANGES_SHOWN)).items,
    };
  }

  @Endpoint(routes.renamePlayer)
  async rename(@Input() { params, body }: Asked<typeof routes.renamePlayer>): Answer<typeof routes.renamePlayer> {
    const row = await this.players.existing(params.id);
    await this.accounts.rename(row, body.name);
    return { name: body.name, oldName: row.name };
  }

  @Endpoint(routes.adjustCoins)
  async coins(@Input() { params, body }: Asked<typeof routes.adjustCoins>): Answer<typeof routes.adjustCoins> {
    const actor = humanActor(await this.players.existing(params.id));
    return this.wallets.adjust(gameNamed(params.game), actor, body.amount, body.commandId);
  }

  @Endpoint(routes.createPasswordReset)
  async reset(
    @Input() { params, reply }: Asked<typeof routes.createPasswordReset>,
  ): Answer<typeof routes.createPasswordReset> {
    const { token, expiresAt } = await this.resets.issue(await this.players.existing(params.id));
    const home = this.settings.publicUrl ?? `${reply.request.protocol}://${reply.request.host}`;
    // Browsers send a fragment to no server.
    return { link: `${home}/reset/#token=${token}`, token, expiresAt: isoTime(expiresAt) };
  }

  @Endpoint(routes.exportPlayer)
  async export(@Input() { params, caller }: Asked<typeof routes.exportPlayer>): Promise<StreamableFile> {
    // A player who has only reported attempts has no account.
    const row = (await this.players.row(params.id)) ?? { id: params.id, time_zone: 'UTC' };
    if (populationOf(row.id) !== 'human') throw noSuchPlayer();
    return this.download.of(humanActor(row), viewerOf(caller));
  }

  @Endpoint(routes.erasePlayer)
  async erase(@Input() { params }: Asked<typeof routes.erasePlayer>): Promise<object> {
    const { players, known } = await this.accounts.erase(params.id);
    if (players.length + known === 0) throw noSuchPlayer();
    await this.departure.settle(...players);
    return {};
  }

  @Endpoint(eraseOutsideIds)
  async eraseIds(@Input() { body }: Asked<typeof eraseOutsideIds>): Answer<typeof eraseOutsideIds> {
    const { players, known } = await this.accounts.eraseAll(body.ids.map(readPlayerId));
    await this.departure.settle(...players);
    return { erased: known, accounts: players.length > 0 ? players : undefined };
  }
}

@Module({
  imports: [PlayersModule, StaffModule, PlayModule, ProfilesModule],
  controllers: [ModerationController, SupportController],
  providers: [Bans, Rankings, Wallets],
})
export class SupportModule {}
