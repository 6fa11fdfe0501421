import { sql, type Expression, type RawBuilder, type SqlBool } from 'kysely';
import type { Dialect } from '../database/database';

// The one encoding of a column that holds many values: a JSON list without its brackets. Rows that SQL joins with
// commas are then one list, which reads many times faster than a row or a column for each value.

export function pack(values: readonly unknown[]): string {
  return JSON.stringify(values).slice(1, -1);
}

export function unpack<Value>(packed: string | null): Value[] {
  return JSON.parse(`[${packed ?? ''}]`) as Value[];
}

/** A group's packed rows, or its plain numbers, as one packed list. */
export function gather(
  column: string | Expression<unknown>,
  condition?: Expression<SqlBool>,
): RawBuilder<string | null> {
  const only = condition ? sql`filter (where ${condition})` : sql``;
  return sql<
    string | null
  >`string_agg(cast(${typeof column === 'string' ? sql.ref(column) : column} as text), ',') ${only}`;
}

/** The whole number, or null, at one place in a packed column. */
export function packedNumber(column: string, index: number, dialect: Dialect): RawBuilder<number | null> {
  const list = sql`('[' || ${sql.ref(column)} || ']')`;
  return dialect === 'sqlite'
    ? sql`(${list} ->> ${sql.lit(index)})`
    : sql`(${list}::json ->> ${sql.lit(index)})::bigint`;
}
