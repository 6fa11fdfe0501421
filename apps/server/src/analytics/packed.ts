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

const [COMMA, ZERO, NINE] = [44, 48, 57];

/** `unpack` for whole numbers from 0 up, with NaN for null. It takes a third off a chart of counters. */
export function unpackNumbers(packed: string): Float64Array {
  const text = Buffer.from(packed && `${packed},`, 'latin1');
  const numbers = new Float64Array(text.length >> 1);
  let [count, value] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const code = text[at] as number;
    if (code === COMMA) numbers[count++] = value;
    value = code === COMMA ? 0 : code > NINE ? NaN : value * 10 + (code - ZERO);
  }
  return numbers.subarray(0, count);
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
