import { sql, type Expression, type RawBuilder, type SqlBool } from 'kysely';

// Written in the SQL that SQLite and PostgreSQL share. Divide in JavaScript: they round differently.

export function countWhere(condition: Expression<SqlBool>): RawBuilder<number> {
  return sql<number>`count(*) filter (where ${condition})`;
}

/** 0, not null, over no rows. */
export function total(column: string, condition?: Expression<SqlBool>): RawBuilder<number> {
  const only = condition ? sql`filter (where ${condition})` : sql``;
  return sql<number>`coalesce(sum(${sql.ref(column)}) ${only}, 0)`;
}

export function ratio(part: number, whole: number): number | null {
  return whole === 0 ? null : part / whole;
}
