import { randomInt } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { sql } from 'kysely';
import { LRUCache } from 'lru-cache';
import { isoTime } from '#game/time';
import { ANONYMOUS, GUEST_PREFIX, shownName, type Me, type Player, type Session } from '#protocol/players';
import { CodedError } from '../errors';
import { Clock } from '../runtime/clock';
import { randomText } from '../runtime/secrets';
import { AccountsDatabase, type AccountTables } from './accounts-database';
import { banOf, isInForce, refuseIfBanned } from './bans';
import { builtInName, newPlayerId, populationOf } from './built-in';
import type { Caller } from './caller';
import { nameKey } from './name-key';
import { demandHonestName } from './new-name';
import { findOutsideIds, signInIdOf } from './outside-ids';
import { Pairing } from './pairing';
import { badToken, Tokens } from './tokens';

const CACHED_NAMES = 20_000;

export type PlayerRow = AccountTables['players'];

export function showPlayer({ id, name, time_zone }: Pick<PlayerRow, 'id' | 'name' | 'time_zone'>): Player {
  return { id, name, population: populationOf(id), timeZone: time_zone };
}

/** As staff are shown it. */
export function showAccount(row: PlayerRow): Player & { registered: boolean; createdAt: string } {
  return { ...showPlayer(row), registered: row.login !== null, createdAt: isoTime(row.created_at) };
}

interface Wishes {
  readonly name?: string;
  readonly timeZone?: string;
}

export function newPlayerRow({ name: chosen, timeZone = 'UTC' }: Wishes, now: number): PlayerRow {
  if (chosen !== undefined) demandHonestName(chosen);
  const name = chosen ?? `${GUEST_PREFIX}${randomInt(100_000, 1_000_000)}`;
  return {
    id: newPlayerId(),
    name,
    name_key: nameKey(name),
    login: null,
    password_hash: null,
    time_zone: timeZone,
    salt: randomText(16),
    created_at: now,
  };
}

export function noSuchPlayer(): CodedError {
  return new CodedError('missing', 'player-not-found', 'There is no such player, or the account was deleted.');
}

@Injectable()
export class Players {
  /** Filled only on SQLite, where no other replica can change a name unheard. */
  private readonly cachedNames = new LRUCache<string, string>({ max: CACHED_NAMES });
  private nameChanges = 0;

  constructor(
    private readonly accounts: AccountsDatabase,
    private readonly tokens: Tokens,
    private readonly pairing: Pairing,
    private readonly clock: Clock,
  ) {}

  async create(wishes: Wishes): Promise<Session> {
    const row = newPlayerRow(wishes, this.clock.now());
    const token = await this.accounts.db.transaction().execute(async (db) => {
      await db.insertInto('players').values(row).execute();
      return this.tokens.issue(row.id, db);
    });
    this.pairing.advance();
    return { player: showPlayer(row), token };
  }

  row(id: string): Promise<PlayerRow | undefined> {
    return this.accounts.db.selectFrom('players').selectAll().where('id', '=', id).executeTakeFirst();
  }

  /** Refuses an id that is no account's. */
  async existing(id: string): Promise<PlayerRow> {
    const row = await this.row(id);
    if (!row) throw noSuchPlayer();
    return row;
  }

  async me({ actor, designer, staff, ban }: Caller): Promise<Me> {
    const name = builtInName(actor.id);
    if (name) {
      const player = showPlayer({ id: actor.id, name, time_zone: actor.timeZone });
      return { player, designer, registered: false, staff };
    }
    const row = await this.row(actor.id);
    if (!row) throw badToken();
    return {
      player: showPlayer(row),
      designer,
      registered: row.login !== null,
      outsideId: (await signInIdOf(this.accounts.db, row.id)) ?? undefined,
      ban: ban && isInForce(ban, this.clock.now()) ? ban : undefined,
    };
  }

  /** Throws if the player has left or is banned, which a socket on another replica learns only seconds later. */
  async confirm(id: string): Promise<void> {
    if (populationOf(id) !== 'human') return;
    if (!(await this.row(id))) throw badToken();
    await refuseIfBanned(this.accounts.db, id, this.clock.now());
  }

  /** False for a player who has left, or is banned. */
  async canPlay(id: string): Promise<boolean> {
    return !!(await this.row(id)) && !(await banOf(this.accounts.db, id, this.clock.now()));
  }

  /** Looks the ids up once, and gives the function that names any of them. */
  async names(ids: readonly string[]): Promise<(id: string) => string> {
    const names = new Map(ids.map((id) => [id, this.cachedNames.get(id)]));
    const unknown = [...names.keys()].filter((id) => !names.get(id) && populationOf(id) === 'human');
    if (unknown.length > 0) {
      const { db, dialect } = this.accounts;
      const { nameChanges } = this;
      const rows = await db.selectFrom('players').select(['id', 'name']).where('id', 'in', unknown).execute();
      for (const { id, name } of rows) {
        names.set(id, shownName(name));
        // A name that changed during the query may have been read as it was.
        if (dialect === 'sqlite' && nameChanges === this.nameChanges) this.cachedNames.set(id, shownName(name));
      }
      const nameless = unknown.filter((id) => !names.get(id));
      // Such a player has only reported attempts, which none but staff are shown.
      if (nameless.length > 0)
        for (const [id, outsideId] of await findOutsideIds(db, nameless)) names.set(id, outsideId);
    }
    return (id) => names.get(id) ?? builtInName(id) ?? ANONYMOUS;
  }

  /** Call it once a new name, or the account's deletion, has been committed. */
  nameChanged(id: string): void {
    this.nameChanges += 1;
    this.cachedNames.delete(id);
  }

  /** Refuses an id that is nobody's, or whose account was deleted. */
  async nameOfExisting(id: string): Promise<string> {
    return shownName(builtInName(id) ?? (await this.existing(id)).name);
  }

  /** The id of the player who has this outside id, and no account. */
  async reportedOnly(outsideId: string): Promise<string | undefined> {
    const { db } = this.accounts;
    const unlinked = db
      .selectFrom('outside_ids')
      .leftJoin('outside_accounts', 'outside_accounts.outside_id', 'outside_ids.outside_id')
      .where('outside_accounts.player_id', 'is', null);
    const row = await unlinked
      .select('outside_ids.player_id')
      .where('outside_ids.outside_id', '=', outsideId)
      .executeTakeFirst();
    return row?.player_id;
  }

  /** The newest players whose id or outside id is the text, or whose name holds it, past a number of them or past one. */
  search(
    text: string,
    past: number | Pick<PlayerRow, 'created_at' | 'id'>,
    limit: number,
  ): Promise<(PlayerRow & { linked: string | null })[]> {
    const holdsText = sql<boolean>`name_key like ${`%${nameKey(text).replace(/[!%_]/g, '!$&')}%`} escape '!'`;
    const found = this.accounts.db
      .selectFrom('players')
      .leftJoin('outside_accounts', 'outside_accounts.player_id', 'players.id')
      .selectAll('players')
      .select('outside_id as linked')
      .where((where) => where.or([where('id', '=', text), where('outside_id', '=', text), holdsText]))
      .orderBy('created_at', 'desc')
      .orderBy('id')
      .limit(limit);
    if (typeof past === 'number') return found.offset(past).execute();
    const { created_at, id } = past;
    return found
      .where('created_at', '<=', created_at)
      .where((where) => where.or([where('created_at', '<', created_at), where('id', '>', id)]))
      .execute();
  }
}
