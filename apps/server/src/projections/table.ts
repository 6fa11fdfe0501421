interface Written {
  text: string;
  /** A safe integer. Write a flag as 0 or 1, and a time in epoch milliseconds. */
  int: number;
  real: number;
  /** Turned into text when the batch is stored, so it must not be changed once it is put. */
  json: unknown;
}
type Read = Omit<Written, 'json'> & { json: string };

export type BaseType = keyof Written;
/** A trailing `?` admits null. */
export type ColumnType = BaseType | `${Exclude<BaseType, 'json'>}?`;
type Columns = Readonly<Record<string, ColumnType>>;

type ValueOf<Type, Values extends Written | Read> = Type extends `${infer Base extends BaseType}?`
  ? Values[Base] | null
  : Values[Type & BaseType];

/**
 * How a column of a row that is put again combines with what was there. Without one, the new value wins.
 * An `owned` column takes the new value only from a put with the row's `owner`, or with a lower `rank`, which makes
 * that put's the owner. In a table with an owner, that is the default for all but the key.
 */
export type Merge = 'sum' | 'min' | 'max' | 'first' | 'owned';

export interface Table<Name extends string = string, C extends Columns = Columns> {
  readonly name: Name;
  readonly columns: C;
  /** On SQLite, rows without a `json` column are stored in this order, so lead with what queries filter by. */
  readonly key: readonly string[];
  readonly merge: Readonly<Record<string, Merge | undefined>>;
  readonly owner?: string;
  readonly rank?: string;
  readonly indexes: readonly (readonly string[])[];
}

interface Layout<C extends Columns> {
  readonly key: readonly (keyof C & string)[];
  /** Arithmetic is for `int` columns only: sums of reals would depend on the order of streams. */
  readonly merge?: { readonly [Name in keyof C]?: C[Name] extends 'int' ? Merge : 'first' | 'owned' };
  readonly owner?: keyof C & string;
  readonly rank?: keyof C & string;
  readonly indexes?: readonly (readonly (keyof C & string)[])[];
}

/** Declares a table of a read model. It is created from this, and rebuilt whenever this changes. */
export function table<const Name extends string, const C extends Columns>(
  name: Name,
  columns: C,
  { key, merge = {}, owner, rank, indexes = [] }: Layout<C>,
): Table<Name, C> {
  const owned = Object.keys(columns).flatMap((column) => (key.includes(column) ? [] : [[column, 'owned'] as const]));
  const defaults = owner && Object.fromEntries(owned);
  return { name, columns, key, merge: { ...defaults, ...merge }, owner, rank, indexes };
}

export type RowOf<T extends Table> = { [Name in keyof T['columns']]: ValueOf<T['columns'][Name], Written> };
export type StoredRow<T extends Table> = { [Name in keyof T['columns']]: ValueOf<T['columns'][Name], Read> };

/** The kysely schema of a union of tables. */
export type Tables<T extends Table> = { [Each in T as Each['name']]: StoredRow<Each> };

export function baseType(type: ColumnType): BaseType {
  return type.replace('?', '') as BaseType;
}
