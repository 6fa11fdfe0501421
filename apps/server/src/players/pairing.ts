import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { sql } from 'kysely';
import { Log } from '../runtime/log';
import { KeyedQueue } from '../runtime/queue';
import { EventStore } from '../store/event-store';
import { AccountsDatabase } from './accounts-database';

/** Declares that these accounts and this log belong together, whatever either said before. */
export async function pair(store: EventStore, { db }: AccountsDatabase): Promise<void> {
  const revision = (await store.accountsRevision()) + 1;
  await db.updateTable('pairing').set({ log_id: store.logId, revision }).execute();
  await store.noteAccountsRevision(revision);
}

/** Counts a change to the accounts, and notes it in the log. False if they are behind what the log has noted. */
export async function advancePairing(store: EventStore, { db }: AccountsDatabase): Promise<boolean> {
  const noted = await store.accountsRevision();
  const raised = await db
    .updateTable('pairing')
    .set({ revision: sql`revision + 1` })
    .where('revision', '>=', noted)
    .returning('revision')
    .executeTakeFirst();
  if (raised) await store.noteAccountsRevision(raised.revision);
  return raised !== undefined;
}

/**
 * Keeps the evidence that the log and the accounts belong together: the accounts name their log, and the log notes how
 * far the accounts have come. The accounts are always written first, so they are behind only if they were replaced.
 */
@Injectable()
export class Pairing implements OnModuleInit, OnModuleDestroy {
  private readonly queue = new KeyedQueue();
  private queued = false;

  constructor(
    private readonly accounts: AccountsDatabase,
    private readonly store: EventStore,
    private readonly log: Log,
  ) {}

  onModuleInit(): Promise<void> {
    return this.attempt(async () => {
      const { db } = this.accounts;
      await db
        .updateTable('pairing')
        .set({ log_id: this.store.logId, revision: 1 })
        .where('log_id', 'is', null)
        .execute();
      const noted = await this.store.accountsRevision();
      const { revision } = await db.selectFrom('pairing').select('revision').executeTakeFirstOrThrow();
      if (revision > noted) await this.store.noteAccountsRevision(revision);
    });
  }

  /** Call after a change to the accounts. Nobody waits for the log, and changes that come together count once. */
  advance(): void {
    if (this.queued) return;
    this.queued = true;
    void this.attempt(async () => {
      this.queued = false;
      if (await advancePairing(this.store, this.accounts)) return;
      this.log.error('The accounts have been replaced by an older copy. Run `kibitz verify`.');
    });
  }

  onModuleDestroy(): Promise<void> {
    return this.queue.idle();
  }

  /** A full disk, or an outage of the log, must not keep anyone from signing in. */
  private attempt(work: () => Promise<void>): Promise<void> {
    return this.queue
      .run('pairing', work)
      .catch((err: unknown) => this.log.warn({ err }, 'Could not note the accounts’ revision in the log'));
  }
}
