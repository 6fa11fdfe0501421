import { Injectable, type OnModuleInit } from '@nestjs/common';
import { HOUR } from '#game/time';
import { inParts } from '../database/database';
import { CodedError } from '../errors';
import { Chores } from '../runtime/chores';
import { Clock } from '../runtime/clock';
import { Log } from '../runtime/log';
import { randomText, sha256 } from '../runtime/secrets';
import { Settings } from '../settings/settings';
import { AccountsDatabase, type AccountsDb } from './accounts-database';
import { showBan } from './bans';
import { DESIGNER_TOKEN_MEMBER } from './built-in';
import { humanActor, staffCaller, type Caller } from './caller';
import { designerToken } from './designer-token';
import { Pairing } from './pairing';
import { hasExpired, noteTokensAhead, noteUse, pruneTokens } from './token-age';

type Listener = (playerId: string) => Promise<void>;

const STAFF_TOKEN_PREFIX = 'kbs_';

export function newStaffToken(): string {
  return `${STAFF_TOKEN_PREFIX}${randomText(32)}`;
}

export function badToken(): CodedError {
  return new CodedError(
    'unauthenticated',
    'invalid-token',
    'This token is unknown, expired or signed out. Sign in again.',
  );
}

/** Issues and checks bearer tokens. Only their hashes are stored, and none is cached, so signing out is prompt. */
@Injectable()
export class Tokens implements OnModuleInit {
  private readonly designer: Caller;
  private readonly listeners: Listener[] = [];

  constructor(
    private readonly accounts: AccountsDatabase,
    private readonly clock: Clock,
    private readonly pairing: Pairing,
    settings: Settings,
    private readonly log: Log,
    chores: Chores,
  ) {
    const token = designerToken(settings);
    this.designer = staffCaller(DESIGNER_TOKEN_MEMBER, token, sha256(token));
    chores.every(HOUR, 'date tokens', () => this.onModuleInit());
  }

  /** A full disk must not keep the server from starting. */
  onModuleInit(): Promise<void> {
    return noteTokensAhead(this.accounts.db, this.clock.now()).catch((err: unknown) =>
      this.log.warn({ err }, 'Could not date tokens'),
    );
  }

  async issue(playerId: string, db: AccountsDb = this.accounts.db): Promise<string> {
    const token = `kbz_${randomText(32)}`;
    await pruneTokens(db, playerId, this.clock.now());
    await db
      .insertInto('tokens')
      .values({ hash: sha256(token), player_id: playerId, used_at: this.clock.now() })
      .execute();
    return token;
  }

  /** Null for a token that is unknown or has ended. */
  async holder(token: string): Promise<Caller | null> {
    // Comparing hashes tells a stopwatch nothing about the token.
    const tokenHash = sha256(token);
    if (tokenHash === this.designer.tokenHash) return this.designer;
    const [caller] = await (token.startsWith(STAFF_TOKEN_PREFIX)
      ? this.members([tokenHash])
      : this.players([tokenHash]));
    return caller ?? null;
  }

  /** Of tokens that open sockets are using, those that still hold, each with whom it acts for now. */
  async stillValid(callers: readonly Caller[]): Promise<Map<string, Caller>> {
    const valid = new Map([[this.designer.tokenHash, this.designer]]);
    for (const part of inParts(callers)) {
      const hashes = part.map(({ tokenHash }) => tokenHash);
      const members = part.some(({ staff }) => staff) ? await this.members(hashes) : [];
      for (const caller of [...members, ...(await this.players(hashes))]) valid.set(caller.tokenHash, caller);
      await new Promise(setImmediate);
    }
    return valid;
  }

  /** Ends one of a player's tokens, or all of them. */
  async revoke(playerId: string, hash?: string): Promise<void> {
    const all = this.accounts.db.deleteFrom('tokens').where('player_id', '=', playerId);
    await (hash === undefined ? all : all.where('hash', '=', hash)).execute();
    await this.changed(playerId);
  }

  /** Resolves once this replica's sockets act on what has changed about a player, a member or their tokens. */
  async changed(playerId: string): Promise<void> {
    this.pairing.advance();
    for (const listener of this.listeners) await listener(playerId);
  }

  /** Hears of this replica's changes only. */
  onChange(listener: Listener): void {
    this.listeners.push(listener);
  }

  private async members(hashes: readonly string[]): Promise<Caller[]> {
    const active = this.accounts.db.selectFrom('staff').selectAll().where('revoked_at', 'is', null);
    const rows = await active.where('token_hash', 'in', hashes).execute();
    return rows.map(({ id, name, role, salt, token_hash }) => staffCaller({ id, name, role }, salt, token_hash));
  }

  private async players(hashes: readonly string[]): Promise<Caller[]> {
    const { db } = this.accounts;
    const rows = await db
      .selectFrom('tokens')
      .innerJoin('players', 'players.id', 'tokens.player_id')
      .leftJoin('bans', 'bans.player_id', 'players.id')
      .select([
        'hash',
        'id',
        'time_zone',
        'salt',
        'used_at',
        'ahead_since',
        'bans.player_id as banned',
        'reason',
        'until',
      ])
      .where('hash', 'in', hashes)
      .execute();
    const now = this.clock.now();
    const inUse = rows.filter((row) => !hasExpired(row, now));
    // A write that fails, as on a full disk, must not lock the player out.
    await noteUse(db, inUse, now).catch(() => undefined);
    return inUse.map(({ hash, id, time_zone, salt, banned, reason, until }) => ({
      actor: humanActor({ id, time_zone }),
      designer: false,
      ban: banned === null ? undefined : showBan({ reason, until }),
      salt,
      tokenHash: hash,
    }));
  }
}
