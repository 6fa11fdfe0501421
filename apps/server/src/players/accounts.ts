import { Injectable } from '@nestjs/common';
import { sql } from 'kysely';
import { MINUTE, SECOND } from '#engines/core/time';
import { GUEST_PREFIX, type Session } from '#protocol/players';
import type { Caller } from '../http/caller';
import { ProblemError } from '../http/problem';
import { Clock } from '../ops/clock';
import { sha256 } from '../ops/secrets';
import { AccountsDatabase } from './accounts-database';
import { hashPassword, passwordMatches } from './passwords';
import { loginOf, showPlayer, type PlayerRow } from './players';
import { Tokens } from './tokens';

export const SIGN_IN_ATTEMPTS = 10;
export const SIGN_IN_WINDOW_MS = 15 * MINUTE;

interface Credentials {
  readonly name: string;
  readonly password: string;
}

/** Names with passwords: signing up, in and out, and leaving. */
@Injectable()
export class Accounts {
  constructor(
    private readonly accounts: AccountsDatabase,
    private readonly tokens: Tokens,
    private readonly clock: Clock,
  ) {}

  async signUp(caller: Caller, { name, password }: Credentials): Promise<void> {
    const id = accountOf(caller);
    const login = loginOf(name);
    if (login.startsWith(GUEST_PREFIX)) {
      throw new ProblemError(
        400,
        'name-reserved',
        `Names that begin with ${GUEST_PREFIX} are for guests. Choose another.`,
      );
    }
    const changes = { name, login, password_hash: await hashPassword(password) };
    const { numUpdatedRows } = await this.accounts.db
      .updateTable('players')
      .set(changes)
      .where('id', '=', id)
      .where('login', 'is', null)
      .executeTakeFirstOrThrow()
      .catch(async (error: unknown) => {
        if (!(await this.withLogin(login))) throw error;
        throw new ProblemError(409, 'name-taken', 'Someone has this name already. Choose another, or sign in.');
      });
    if (numUpdatedRows === 0n) throw new ProblemError(409, 'already-registered', 'This player has a password already.');
  }

  async signIn({ name, password }: Credentials): Promise<Session> {
    const login = loginOf(name);
    await this.countAttempt(sha256(login));
    const row = await this.withLogin(login);
    if (!(await passwordMatches(password, row?.password_hash ?? null)) || !row) {
      throw new ProblemError(401, 'wrong-credentials', 'The name or the password is wrong.');
    }
    await this.accounts.db.deleteFrom('sign_in_attempts').where('login_hash', '=', sha256(login)).execute();
    return { player: showPlayer(row), token: await this.tokens.issue(row.id) };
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
    await this.accounts.db.deleteFrom('quick_tickets').where('player_id', '=', id).execute();
    await this.accounts.db.deleteFrom('players').where('id', '=', id).execute();
    await this.tokens.revoke(id);
  }

  private withLogin(login: string): Promise<PlayerRow | undefined> {
    return this.accounts.db.selectFrom('players').selectAll().where('login', '=', login).executeTakeFirst();
  }

  /** Counted before the password is tried, so that parallel guesses on any replica count too. */
  private async countAttempt(loginHash: string): Promise<void> {
    const { db } = this.accounts;
    const now = this.clock.now();
    await db
      .deleteFrom('sign_in_attempts')
      .where('since', '<=', now - SIGN_IN_WINDOW_MS)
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
    throw new ProblemError(429, 'too-many-sign-ins', detail, Math.ceil(waitMs / SECOND));
  }
}

function accountOf({ actor, designer }: Caller): string {
  if (designer)
    throw new ProblemError(403, 'no-account', 'The designer token is a setting of the server, not an account.');
  return actor.id;
}
