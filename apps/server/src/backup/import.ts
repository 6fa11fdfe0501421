import type { Append } from '#game/append';
import { StartupError } from '../errors';
import type { AccountsDatabase, AccountTables } from '../players/accounts-database';
import { countEvents, type EventStore } from '../store/event-store';
import { logPages } from '../store/read';
import { accountPages, insertAccounts } from './accounts';
import { markImport, unfinishedImport, unmarkImport } from './import-mark';
import type { Staged } from './staging';

/**
 * Copies a staged export into an empty log and empty accounts. No transaction spans the two, so a mark keeps servers
 * out until the end; appends are idempotent, so running it again finishes a copy that was interrupted.
 */
export async function importStaged(
  staged: Staged,
  store: EventStore,
  accounts: AccountsDatabase,
  onEvents: (done: number) => void = () => undefined,
): Promise<void> {
  const unfinished = await unfinishedImport(accounts);
  if (unfinished === undefined) {
    await demandEmpty(store, accounts);
    await markImport(accounts, staged.trailer.sha256);
  } else if (unfinished !== staged.trailer.sha256) {
    throw new StartupError('The import of another file was interrupted here. Finish it, or start from an empty store.');
  }

  let done = 0;
  for await (const page of logPages(staged.log)) {
    await appendInOrder(store, page);
    onEvents((done += countEvents(page)));
  }
  await accounts.db.transaction().execute(async (transaction) => {
    for await (const page of accountPages(staged.accounts)) await insertAccounts(transaction, page);
    await unmarkImport<AccountTables>(transaction);
  });
}

async function demandEmpty(store: EventStore, { db }: AccountsDatabase): Promise<void> {
  const player = await db.selectFrom('players').select('id').limit(1).executeTakeFirst();
  if (!player && (await store.head()) === null) return;
  throw new StartupError(
    'There is data here already, and an import never merges. Import into a new --data folder, or into empty ' +
      'databases, before the first `kibitz serve`.',
  );
}

/** Sent together they share commits. One that overtook an earlier one of its stream fails, and is sent again. */
async function appendInOrder(store: EventStore, appends: readonly Append[]): Promise<void> {
  const results = await Promise.allSettled(appends.map((append) => store.append(append)));
  for (const [index, append] of appends.entries()) {
    if (results[index]?.status === 'rejected') await store.append(append);
  }
}
