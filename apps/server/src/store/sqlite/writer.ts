import type { Database } from 'better-sqlite3';

export type NewRow = readonly [stream: string, revision: number, nextRevision: number, at: number, body: string];

/** For each row its position, or null where its stream was at another revision. A failure stored none of them. */
export type Written = { readonly positions: readonly (number | null)[] } | { readonly failure: Failure };

/** Plain data, since an error loses its code between threads. */
export interface Failure {
  readonly code: string;
  readonly message: string;
}

/** Commits batches of rows, and answers them in the order in which they were given. */
export interface Writer {
  write(rows: readonly NewRow[], accountsRevision?: number): Promise<Written>;
  close(): Promise<void>;
}

/** Gives the function that stores rows in one transaction. */
export function prepareCommit(sqlite: Database): (rows: readonly NewRow[], accountsRevision?: number) => Written {
  const selectEnd = sqlite
    .prepare<[string], number | null>('SELECT max(next_revision) FROM appends WHERE stream = ?')
    .pluck();
  const insert = sqlite.prepare(
    'INSERT INTO appends (stream, revision, next_revision, at, body) VALUES (?, ?, ?, ?, ?)',
  );
  const note = sqlite.prepare('REPLACE INTO accounts_revision VALUES (1, ?)');
  const transaction = sqlite.transaction((rows: readonly NewRow[], accountsRevision?: number) => {
    if (accountsRevision !== undefined) note.run(accountsRevision);
    return rows.map((row) =>
      (selectEnd.get(row[0]) ?? 0) === row[1] ? Number(insert.run(row).lastInsertRowid) : null,
    );
  });
  return (rows, accountsRevision) => {
    try {
      return { positions: transaction.immediate(rows, accountsRevision) };
    } catch (error) {
      const { code = '', message } = error as Partial<Failure> & Error;
      return { failure: { code, message } };
    }
  };
}

/** Commits on the caller's own thread and connection. */
export function directWriter(sqlite: Database): Writer {
  const commit = prepareCommit(sqlite);
  return { write: (...batch) => Promise.resolve(commit(...batch)), close: () => Promise.resolve() };
}
