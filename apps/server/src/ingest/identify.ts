import type { AccountsDatabase } from '../players/accounts-database';
import { newPlayerId } from '../players/built-in';
import { addPlayers, findErasures, findPlayers } from '../players/outside-ids';
import { advancePairing } from '../players/pairing';
import type { EventStore } from '../store/event-store';
import { stopIfAbandoned } from '../workers/task';
import type { Staging } from './staging';

const IDS_PER_STATEMENT = 2000;

/** Finds the player behind each outside id that is staged, and makes one where there is none. */
export async function identifyPlayers(
  staging: Staging,
  { store, accounts }: { store: EventStore; accounts: AccountsDatabase },
  dryRun: boolean,
): Promise<void> {
  let changed = false;
  for (const lastPlayed of staging.outsideIds(IDS_PER_STATEMENT)) {
    stopIfAbandoned();
    const ids = [...lastPlayed.keys()];
    const [known, erased] = [await findPlayers(accounts.db, ids), await findErasures(accounts.db, ids)];
    const strangers = ids.filter((id) => !known.has(id) && (lastPlayed.get(id) ?? 0) > (erased.get(id) ?? -1));
    const stores = !dryRun && strangers.length > 0;
    const added = stores
      ? await addPlayers(accounts.db, strangers)
      : new Map(strangers.map((id) => [id, newPlayerId()]));
    for (const id of ids) staging.identify(id, known.get(id) ?? added.get(id) ?? null, erased.get(id) ?? null);
    changed ||= stores;
  }
  if (changed) await advancePairing(store, accounts);
}
