import { StartupError } from '../errors';
import { openAccounts, type AccountsDatabase } from '../players/accounts-database';
import type { Settings } from '../settings/settings';
import { OutcomeUnknown, StoreUnavailable, type EventStore } from '../store/event-store';
import { openStore } from '../store/open-store';

/** In place of a file's name: standard input or output. */
export const STANDARD = '-';

export async function withData<Value>(
  settings: Settings,
  work: (store: EventStore, accounts: AccountsDatabase) => Promise<Value>,
): Promise<Value> {
  const store = await openStore(settings);
  try {
    const accounts = await openAccounts(settings);
    return await work(store, accounts).finally(() => accounts.db.destroy());
  } finally {
    await store.close();
  }
}

/** Failures of the disk, the network or a database are the operator's to act on, and need no stack trace. */
export function inOneLine(cause: unknown, consequence: string): unknown {
  const outside = cause instanceof StoreUnavailable || cause instanceof OutcomeUnknown;
  if (!(cause instanceof StartupError || outside || (cause as { code?: unknown }).code)) return cause;
  return new StartupError(`${(cause as Error).message.replace(/\.$/, '')}. ${consequence}`, { cause });
}
