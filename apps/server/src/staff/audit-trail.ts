import { Injectable } from '@nestjs/common';
import { sql, type Expression, type SqlBool } from 'kysely';
import { isoTime } from '#game/time';
import { shownName } from '#protocol/players';
import type { ResponseOf } from '#protocol/route';
import type { AuditRecord, getAuditFilters } from '#protocol/staff';
import { AccountsDatabase } from '../players/accounts-database';
import { badCursor } from '../runtime/cursor';
import type { Period } from '../runtime/period';
import { idsFrom } from './audit';
import { summaryOf } from './audited-routes';
import { Staff } from './staff';

const EXPORT_PAGE = 500;

export interface AuditFilter extends Period, Partial<Pick<AuditRecord, 'action' | 'target' | 'outcome' | 'changes'>> {
  readonly actor?: string;
}

export interface AuditPage {
  readonly items: AuditRecord[];
  readonly next: string | null;
}

/** Reads the audit trail, the newest first. */
@Injectable()
export class AuditTrail {
  constructor(
    private readonly accounts: AccountsDatabase,
    private readonly staff: Staff,
  ) {}

  async page(filter: AuditFilter, limit: number, cursor?: string): Promise<AuditPage> {
    if (cursor !== undefined && !/^[0-9a-z]{21}$/.test(cursor)) throw badCursor();
    const { changes, from, to } = filter;
    let matching = this.accounts.db
      .selectFrom('audit')
      .leftJoin('players', 'players.id', 'audit.player_id')
      .selectAll('audit')
      .select('players.name as player_name')
      .where((row) => row.and(equalities(filter)));
    if (changes !== undefined) matching = matching.where('changes', '=', Number(changes));
    if (from !== undefined) matching = matching.where('audit.id', '>=', idsFrom(from));
    if (to !== undefined) matching = matching.where('audit.id', '<', idsFrom(to + 1));
    if (cursor !== undefined) matching = matching.where('audit.id', '<', cursor);
    const rows = await matching
      .orderBy('audit.id', 'desc')
      .limit(limit + 1)
      .execute();

    const names = await this.staff.names();
    const items = rows.slice(0, limit).map((row): AuditRecord => ({
      id: row.id,
      at: isoTime(row.at),
      actor: { id: row.actor_id, name: names.get(row.actor_id) ?? row.actor_id, role: row.role },
      action: row.action,
      target: row.target,
      targetName: row.player_name === null ? (names.get(row.target) ?? null) : shownName(row.player_name),
      playerId: row.player_id,
      changes: row.changes === 1,
      outcome: row.outcome,
      code: row.code,
      details: row.details === null ? null : (JSON.parse(row.details) as AuditRecord['details']),
    }));
    return { items, next: rows.length > limit ? (items.at(-1)?.id ?? null) : null };
  }

  /** Every page, with a turn for play between two. */
  async *all(filter: AuditFilter): AsyncGenerator<AuditRecord> {
    for (let cursor: string | undefined; ; await new Promise(setImmediate)) {
      const { items, next } = await this.page(filter, EXPORT_PAGE, cursor);
      yield* items;
      if (next === null) return;
      cursor = next;
    }
  }

  async filters(): Promise<ResponseOf<typeof getAuditFilters>> {
    // One step in the index for each, where `distinct` would read every record.
    const first = this.accounts.db.selectFrom('audit').select('action').orderBy('action').limit(1);
    const actions = [];
    for (
      let row = await first.executeTakeFirst();
      row;
      row = await first.where('action', '>', row.action).executeTakeFirst()
    ) {
      actions.push({ action: row.action, summary: summaryOf(row.action) });
    }
    return { actors: Array.from(await this.staff.names(), ([id, name]) => ({ id, name })), actions };
  }
}

/**
 * Only the most selective may use its index, which `|| ''` keeps the others from. Left to choose, SQLite took the
 * outcome's for one player's records, and 286 ms in a million.
 */
function equalities({ target, actor, action, outcome }: AuditFilter): Expression<SqlBool>[] {
  return Object.entries({ target, actor_id: actor, action, outcome })
    .filter(([, value]) => value !== undefined)
    .map(([column, value], index) => sql`${sql.ref(column)}${sql.raw(index === 0 ? '' : " || ''")} = ${value}`);
}

/** What staff have changed about a player. */
export function changesTo(playerId: string): AuditFilter {
  return { target: playerId, changes: true, outcome: 'done' };
}
