import { Injectable } from '@nestjs/common';
import { sql } from 'kysely';
import { MINUTE, SECOND } from '#game/time';
import type { Session } from '#protocol/players';
import { exclusively } from '../database/database';
import { CodedError } from '../errors';
import { Clock } from '../runtime/clock';
import { sha256 } from '../runtime/secrets';
import { AccountsDatabase, type AccountsDb } from './accounts-database';
import type { Caller } from './caller';
import { Eraser } from './eraser';
import { loginOf, nameKey } from './name-key';
import { demandAccountName } from './new-name';
import { Pairing } from './pairing';
import { eraseOutsideIds } from './outside-ids';
import { hashPassword, passwordMatches } from './passwords';
import { Players, showPlayer, type PlayerRow } from './players';
import { Tokens } from './tokens';

export const SIGN_IN_ATTEMPTS = 10;
export const SIGN_IN_WINDOW_MS = 15 * MINUTE;
/** A count that begins further ahead than this was dated by a wrong clock, and not by another replica. */
const CLOCK_SKEW_MS = MINUTE;

interface Credentials {
  readonly name: string;
  readonly password: string;
}

/** Names with passwords: signing up, in and out, and leaving. */
@Injectable()
export class Accounts {
  constructor(
    private readonly accounts: AccountsDatabase,
    private readonly players: Players,
    private readonly tokens: Tokens,
    private readonly eraser: Eraser,
    private readonly pairing: Pairing,
    private readonly clock: Clock,
  ) {}

  async signUp(caller: Caller, { name, password }: Credentials): Promise<void> {
    const id = accountOf(caller);
    demandAccountName(name);
    const changes = {
      name,
      name_key: nameKey(name),
      login: loginOf(name),
      password_hash: await hashPassword(password),
    };
    // Older accounts may share a key, so no unique index can keep two replicas from giving it out.
    await exclusively(this.accounts, `kibitz name ${changes.name_key}`, async (db) => {
      const holder = await accountNamed(db, name);
      if (holder && holder.id !== id) {
        throw new CodedError('conflict', 'name-taken', 'Someone has this name already. Choose another, or sign in.');
      }
      const { numUpdatedRows } = await db
        .updateTable('players')
        .set(changes)
        .where('id', '=', id)
        .where('login', 'is', null)
        .executeTakeFirstOrThrow();
      if (numUpdatedRows === 0n)
        throw new CodedError('conflict', 'already-registered', 'This player has a password already.');
    });
    this.players.nameChanged(id);
    this.pairing.advance();
  }

  async signIn({ name, password }: Credentials): Promise<Session> {
    const row = await accountNamed(this.accounts.db, name);
    // By account, or the owner of one that shares its key with another could clear the other's count.
    const loginHash = sha256(row?.login ?? nameKey(name));
    await this.countAttempt(loginHash);
    if (!(await passwordMatches(password, row?.password_hash ?? null)) || !row) {
      throw new CodedError('unauthenticated', 'wrong-credentials', 'The name or the password is wrong.');
    }
    await this.accounts.db.deleteFrom('sign_in_attempts').where('login_hash', '=', loginHash).execute();
    const token = await this.tokens.issue(row.id);
    this.pairing.advance();
    return { player: showPlayer(row), token };
  }

  async setTimeZone(caller: Caller, timeZone: string): Promise<void> {
    const id = accountOf(caller);
    await this.accounts.db.updateTable('players').set({ time_zone: timeZone }).where('id', '=', id).execute();
    await this.tokens.changed(id);
  }

  signOut(caller: Caller): Promise<void> {
    return this.tokens.revoke(accountOf(caller), caller.tokenHash);
  }

  signOutEverywhere(caller: Caller): Promise<void> {
    return this.tokens.revoke(accountOf(caller));
  }

  async remove(caller: Caller): Promise<void> {
    const id = accountOf(caller);
    await this.accounts.db.transaction().execute(async (db) => {
      const gone = await db.deleteFrom('players').where('id', '=', id).returning('login').executeTakeFirst();
      if (gone?.login) await db.deleteFrom('sign_in_attempts').where('login_hash', '=', sha256(gone.login)).execute();
      await db.deleteFrom('quick_tickets').where('player_id', '=', id).execute();
      await db.insertInto('erasures').values({ player_id: id }).execute();
    });
    this.players.nameChanged(id);
    await this.tokens.revoke(id);
    await this.eraser.erase();
  }

  /** Gives how many of them were known. */
  async eraseOutsideIds(ids: readonly string[]): Promise<number> {
    const erased = await eraseOutsideIds(this.accounts.db, ids, this.clock.now());
    this.pairing.advance();
    await this.eraser.erase();
    return erased;
  }

  /** Counted before the password is tried, so that parallel guesses on any replica count too. */
  private async countAttempt(loginHash: string): Promise<void> {
    const { db } = this.accounts;
    const now = this.clock.now();
    await db
      .deleteFrom('sign_in_attempts')
      .where((where) => where('since', '<=', now - SIGN_IN_WINDOW_MS).or('since', '>', now + CLOCK_SKEW_MS))
      .execute();
    const { attempts, since } = await db
      .insertInto('sign_in_attempts')
      .values({ login_hash: loginHash, attempts: 1, since: now })
      .onConflict((conflict) =>
        conflict.column('login_hash').doUpdateSet({ attempts: sql`sign_in_attempts.attempts + 1` }),
      )
      .returning(['attempts', 'since'])
      .executeTakeFirstOrThrow();
    if (attempts <= SIGN_IN_ATTEMPTS) return;
    const waitMs = since + SIGN_IN_WINDOW_MS - now;
    const detail = `Too many failed sign-ins for this name. Try again in ${Math.ceil(waitMs / MINUTE)} min.`;
    throw new CodedError('throttled', 'too-many-sign-ins', detail, Math.ceil(waitMs / SECOND));
  }
}

/** Of accounts that share the name's key: the one that is spelt so, or else the oldest. */
function accountNamed(db: AccountsDb, name: string): Promise<PlayerRow | undefined> {
  const login = loginOf(name);
  return db
    .selectFrom('players')
    .selectAll()
    .where((where) => where('login', '=', login).or(where('name_key', '=', nameKey(name)).and('login', 'is not', null)))
    .orderBy((where) => where('login', '=', login), 'desc')
    .orderBy('created_at')
    .orderBy('id')
    .limit(1)
    .executeTakeFirst();
}

function accountOf({ actor, designer }: Caller): string {
  if (designer)
    throw new CodedError('forbidden', 'no-account', 'The designer token is a setting of the server, not an account.');
  return actor.id;
}
