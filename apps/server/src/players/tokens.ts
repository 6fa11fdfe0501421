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
import { DESIGNER } from './built-in';
import type { Caller } from './caller';
import { designerToken } from './designer-token';
import { Pairing } from './pairing';
import { hasExpired, noteTokensAhead, noteUse, pruneTokens } from './token-age';

type Listener = (playerId: string) => Promise<void>;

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
    this.designer = { actor: DESIGNER, designer: true, salt: token, tokenHash: sha256(token) };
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

  async caller(token: string): Promise<Caller> {
    // Comparing hashes tells a stopwatch nothing about the token.
    const tokenHash = sha256(token);
    const [caller] = tokenHash === this.designer.tokenHash ? [this.designer] : await this.find([tokenHash]);
    if (!caller) throw badToken();
    return caller;
  }

  /** Of tokens that open sockets are using, those that still hold, each with whom it acts for now. */
  async stillValid(hashes: readonly string[]): Promise<Map<string, Caller>> {
    const valid = new Map([[this.designer.tokenHash, this.designer]]);
    for (const part of inParts(hashes)) {
      for (const caller of await this.find(part)) valid.set(caller.tokenHash, caller);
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

  /** Resolves once this replica's sockets act on what has changed about a player or their tokens. */
  async changed(playerId: string): Promise<void> {
    this.pairing.advance();
    for (const listener of this.listeners) await listener(playerId);
  }

  /** Hears of this replica's changes only. */
  onChange(listener: Listener): void {
    this.listeners.push(listener);
  }

  private async find(hashes: readonly string[]): Promise<Caller[]> {
    const { db } = this.accounts;
    const rows = await db
      .selectFrom('tokens')
      .innerJoin('players', 'players.id', 'tokens.player_id')
      .select(['hash', 'id', 'time_zone', 'salt', 'used_at', 'ahead_since'])
      .where('hash', 'in', hashes)
      .execute();
    const now = this.clock.now();
    const inUse = rows.filter((row) => !hasExpired(row, now));
    // A write that fails, as on a full disk, must not lock the player out.
    await noteUse(db, inUse, now).catch(() => undefined);
    return inUse.map(({ hash, id, time_zone, salt }) => ({
      actor: { id, kind: 'human', timeZone: time_zone, skipsLocks: false },
      designer: false,
      salt,
      tokenHash: hash,
    }));
  }
}
