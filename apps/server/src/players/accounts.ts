import { Injectable } from '@nestjs/common';
import { sql } from 'kysely';
import { MINUTE, SECOND } from '#game/time';
import type { Session } from '#protocol/players';
import { exclusively } from '../database/database';
import { CodedError } from '../errors';
import { Clock } from '../runtime/clock';
import { sha256 } from '../runtime/secrets';
import { AccountsDatabase, type AccountsDb } from './accounts-database';
import { refuseIfBanned } from './bans';
import type { Caller } from './caller';
import { Eraser } from './eraser';
import { eraseAccount, eraseOutsideIds } from './erasure';
import { loginOf, nameKey } from './name-key';
import { demandAccountName, demandHonestName } from './new-name';
import { outsideIdOf } from './outside-ids';
import { Pairing } from './pairing';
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

interface Erased {
  readonly players: string[];
  readonly known: number;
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
    const password_hash = await hashPassword(password);
    await this.giveName(id, name, async (db) => {
      await demandFreeName(db, id, name, ', or sign in');
      const { numUpdatedRows } = await db
        .updateTable('players')
        .set({ name, name_key: nameKey(name), login: loginOf(name), password_hash })
        .where('id', '=', id)
        .where('login', 'is', null)
        .executeTakeFirstOrThrow();
      if (numUpdatedRows === 0n)
        throw new CodedError('conflict', 'already-registered', 'This player has a password already.');
    });
  }

  /** A player who has a password signs in by the new name, and the old one is free. */
  async rename({ id, login }: PlayerRow, name: string): Promise<void> {
    (login === null ? demandHonestName : demandAccountName)(name);
    await this.giveName(id, name, async (db) => {
      if (login !== null) await demandFreeName(db, id, name);
      const changes = { name, name_key: nameKey(name), login: login === null ? undefined : loginOf(name) };
      await db.updateTable('players').set(changes).where('id', '=', id).execute();
    });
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
    return this.openSession(row);
  }

  /** For a player who has proved who they are. */
  async openSession(row: PlayerRow): Promise<Session> {
    await refuseIfBanned(this.accounts.db, row.id, this.clock.now());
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

  /** Takes the player's outside id too. */
  async erase(id: string): Promise<Erased> {
    const outsideId = await outsideIdOf(this.accounts.db, id);
    return this.eraseAll(outsideId === null ? [] : [outsideId], [id]);
  }

  /** Gives the accounts that went with the outside ids, and how many of these were known. */
  async eraseAll(outsideIds: readonly string[], playerIds: readonly string[] = []): Promise<Erased> {
    const erased = await exclusively(this.accounts, 'kibitz erasure', async (db) => {
      const links = db.selectFrom('outside_accounts').select('player_id').where('outside_id', 'in', outsideIds);
      const linked = outsideIds.length === 0 ? [] : await links.execute();
      const players = [];
      for (const id of [...playerIds, ...linked.map(({ player_id }) => player_id)]) {
        if (await eraseAccount(db, id)) players.push(id);
      }
      return { players, known: await eraseOutsideIds(db, outsideIds, this.clock.now()) };
    });
    this.pairing.advance();
    for (const id of erased.players) {
      this.players.nameChanged(id);
      await this.tokens.changed(id);
    }
    await this.eraser.erase();
    return erased;
  }

  /** Older accounts may share a key, so no unique index can keep two replicas from giving it out. */
  private async giveName(id: string, name: string, store: (db: AccountsDb) => Promise<void>): Promise<void> {
    await exclusively(this.accounts, `kibitz name ${nameKey(name)}`, store);
    this.players.nameChanged(id);
    this.pairing.advance();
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

async function demandFreeName(db: AccountsDb, id: string, name: string, advice = ''): Promise<void> {
  const holder = await accountNamed(db, name);
  if (holder && holder.id !== id) {
    throw new CodedError('conflict', 'name-taken', `Someone has this name already. Choose another${advice}.`);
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

export function accountOf({ actor, staff }: Caller): string {
  if (staff) throw new CodedError('forbidden', 'no-account', "A token of staff is not a player's account.");
  return actor.id;
}
