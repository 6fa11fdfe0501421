import type { Append } from '#game/append';
import { StartupError } from '../errors';
import type { AccountsDatabase } from '../players/accounts-database';
import { VERSION } from '../runtime/package';
import { toEnvelopes } from '../store/envelope';
import type { EventStore } from '../store/event-store';
import { isUnreadable } from '../store/packed';
import { logPages } from '../store/read';
import { accountPages } from './accounts';
import { FORMAT, FORMAT_VERSION, lineSchema, type Entry, type Tally } from './format';

export interface ExportOptions {
  /** Without it, a damaged append ends the export. With it, that append and the rest of its stream are left out. */
  readonly onDamage?: (append: Append) => void;
}

/**
 * The text of an export, a page at a time. It is sound while servers run: the log is cut where it ended at the start,
 * and the accounts are read afterwards, so they include everyone who is in it.
 */
export async function* exportText(
  store: EventStore,
  accounts: AccountsDatabase,
  tally: Tally,
  { onDamage }: ExportOptions = {},
): AsyncGenerator<string> {
  // Parsing orders the fields as an import will, and proves that one will take them.
  const lines = (entries: Entry[]): string =>
    entries.map((entry) => tally.add(lineSchema.parse(entry) as Entry)).join('');
  const upTo = await store.head();
  const header = { format: FORMAT, version: FORMAT_VERSION, kibitz: VERSION, exportedAt: new Date().toISOString() };
  yield `${JSON.stringify(header)}\n`;

  const damaged = new Set<string>();
  const sound = (append: Append): boolean => {
    if (damaged.has(append.stream)) return false;
    if (!isUnreadable(append)) return true;
    if (!onDamage) {
      const where = `revision ${append.revision} of ${append.stream}`;
      throw new StartupError(
        `The log is damaged at ${where}. Pass --skip-damaged to leave out the rest of that stream.`,
      );
    }
    onDamage(append);
    damaged.add(append.stream);
    return false;
  };
  for await (const page of logPages(store, { upTo })) {
    const envelopes = page.filter(sound).flatMap(toEnvelopes);
    yield lines(envelopes.map((envelope) => ({ kind: 'event', ...envelope })));
  }

  // One snapshot, so that a login which changes hands meanwhile is not exported twice.
  const start = accounts.db.startTransaction();
  const snapshot = await (
    accounts.dialect === 'postgres' ? start.setIsolationLevel('repeatable read') : start
  ).execute();
  try {
    for await (const page of accountPages(snapshot)) yield lines(page);
  } finally {
    await snapshot.rollback().execute();
  }
  yield `${JSON.stringify(tally.trailer())}\n`;
}
