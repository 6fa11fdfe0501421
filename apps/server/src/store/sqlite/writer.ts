import type { Database } from 'better-sqlite3';
import type { NewRow } from '../packed';
import type { Verdict } from '../sql-store';

/** A failure stored none of the rows. */
export type Written = { readonly verdicts: readonly Verdict[] } | { readonly failure: Failure };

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
  const selectBody = sqlite.prepare('SELECT body FROM appends WHERE stream = ? AND next_revision = ?').pluck();
  const insert = sqlite.prepare(
    'INSERT INTO appends (stream, revision, next_revision, at, body) VALUES (?, ?, ?, ?, ?)',
  );
  const note = sqlite.prepare('REPLACE INTO accounts_revision VALUES (1, ?)');
  const transaction = sqlite.transaction((rows: readonly NewRow[], accountsRevision?: number) => {
    if (accountsRevision !== undefined) note.run(accountsRevision);
    return rows.map((row): Verdict => {
      const [stream, revision, nextRevision, , body] = row;
      if ((selectEnd.get(stream) ?? 0) === revision) return Number(insert.run(row).lastInsertRowid);
      // Event ids are new for each decision, so the same body in the same place is a resend.
      return selectBody.get(stream, nextRevision) === body ? 0 : null;
    });
  });
  return (rows, accountsRevision) => {
    try {
      return { verdicts: transaction.immediate(rows, accountsRevision) };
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
