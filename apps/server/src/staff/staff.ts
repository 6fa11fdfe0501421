import { Injectable } from '@nestjs/common';
import { sql, type Updateable } from 'kysely';
import { isoTime, isoTimeOrNull } from '#game/time';
import type { PlayerName } from '#protocol/common';
import type { Member } from '#protocol/players';
import type { Role } from '#protocol/roles';
import type { ListedMember } from '#protocol/staff';
import { CodedError } from '../errors';
import { AccountsDatabase, type AccountTables } from '../players/accounts-database';
import { DESIGNER_TOKEN_MEMBER, STAFF_PREFIX } from '../players/built-in';
import type { Caller } from '../players/caller';
import { newStaffToken, Tokens } from '../players/tokens';
import { Clock } from '../runtime/clock';
import { randomText, sha256 } from '../runtime/secrets';

type Row = AccountTables['staff'];

/** Names the actor of an append, if that is a member. */
export type AuthorOf = (actor: string) => PlayerName | null;

/** Members of staff, and keys. A revoked one keeps its row, so that what it did keeps its name. */
@Injectable()
export class Staff {
  constructor(
    private readonly accounts: AccountsDatabase,
    private readonly tokens: Tokens,
    private readonly clock: Clock,
  ) {}

  async list(offset: number, limit: number): Promise<ListedMember[]> {
    const rows = await this.accounts.db
      .selectFrom('staff')
      .selectAll()
      .orderBy(sql`revoked_at is not null`)
      .orderBy('created_at')
      .orderBy('id')
      .limit(limit)
      .offset(offset)
      .execute();
    return rows.map(show);
  }

  async add({ name, role }: Omit<Member, 'id'>): Promise<{ member: ListedMember; token: string }> {
    const token = newStaffToken();
    const row = {
      id: `${STAFF_PREFIX}${randomText(9)}`,
      name,
      role,
      token_hash: sha256(token),
      salt: randomText(16),
      created_at: this.clock.now(),
      revoked_at: null,
    };
    await this.accounts.db.insertInto('staff').values(row).execute();
    return { member: show(row), token };
  }

  async changeRole(id: string, role: Role): Promise<ListedMember> {
    return unlessRevoked(await this.update(id, { role }));
  }

  async replaceToken(id: string): Promise<{ member: ListedMember; token: string }> {
    const token = newStaffToken();
    return { member: unlessRevoked(await this.update(id, { token_hash: sha256(token) })), token };
  }

  /** Safe to send again. */
  revoke(id: string): Promise<ListedMember> {
    return this.update(id, { revoked_at: this.clock.now() });
  }

  /** The revoked member whose token this was. */
  formerHolder(token: string): Promise<Member | undefined> {
    const members = this.accounts.db.selectFrom('staff').select(['id', 'name', 'role']);
    return members.where('token_hash', '=', sha256(token)).executeTakeFirst();
  }

  /** By id, the designer token first. */
  async names(): Promise<Map<string, string>> {
    const rows = await this.accounts.db.selectFrom('staff').select(['id', 'name']).orderBy('created_at').execute();
    return new Map([DESIGNER_TOKEN_MEMBER, ...rows].map(({ id, name }) => [id, name]));
  }

  /** Only staff are told the names of staff. */
  async authorsFor(caller: Pick<Caller, 'staff'> | null): Promise<AuthorOf> {
    const names = caller?.staff ? await this.names() : undefined;
    return (id) => {
      const name = names?.get(id);
      return name === undefined ? null : { id, name };
    };
  }

  /** A revoked member is left as they are. */
  private async update(id: string, changes: Updateable<Row>): Promise<ListedMember> {
    const { db } = this.accounts;
    await db.updateTable('staff').set(changes).where('id', '=', id).where('revoked_at', 'is', null).execute();
    const row = await db.selectFrom('staff').selectAll().where('id', '=', id).executeTakeFirst();
    if (!row) {
      const detail =
        id === DESIGNER_TOKEN_MEMBER.id
          ? 'The designer token is a setting of the server. Its operator replaces it with KIBITZ_DESIGNER_TOKEN.'
          : 'There is no member with this id.';
      throw new CodedError('missing', 'member-not-found', detail);
    }
    await this.tokens.changed(id);
    return show(row);
  }
}

function show({ id, name, role, created_at, revoked_at }: Row): ListedMember {
  return {
    id,
    name,
    role,
    createdAt: isoTime(created_at),
    revokedAt: isoTimeOrNull(revoked_at),
  };
}

function unlessRevoked(member: ListedMember): ListedMember {
  if (member.revokedAt === null) return member;
  throw new CodedError('conflict', 'member-revoked', 'This member has been revoked. Add them again.');
}
