import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { sql } from 'kysely';
import { MINUTE, SECOND } from '#game/time';
import { emptyWal } from '../database/database';
import { Chores } from '../runtime/chores';
import { Log } from '../runtime/log';
import { KeyedQueue } from '../runtime/queue';
import { pause } from '../runtime/timers';
import { AccountsDatabase } from './accounts-database';

const LONGEST_WAIT_MS = 5 * SECOND;
const READER_POLL_MS = 100;
/** A rewrite holds up play, so however many players leave, rewrites get only this share of the time. */
const SHARE_OF_TIME = 0.05;

/**
 * Takes deleted accounts out of the bytes of the SQLite file, by rewriting it. `secure_delete` is not enough: it misses
 * the copies that a row leaves behind when its page is split.
 */
@Injectable()
export class Eraser implements OnModuleInit, OnModuleDestroy {
  private readonly queue = new KeyedQueue();
  private readonly stopping = new AbortController();
  private restsUntil = 0;

  constructor(
    private readonly accounts: AccountsDatabase,
    private readonly log: Log,
    chores: Chores,
  ) {
    chores.every(MINUTE, 'erase deleted accounts', () => this.queue.idle().then(() => this.erase()));
  }

  onModuleInit(): Promise<void> {
    return this.erase();
  }

  /** Resolves when the bytes are gone, or after a few seconds if a reader such as an export still needs them. */
  erase(): Promise<void> {
    const erased = this.queue
      .run('erase', () => this.rewrite())
      .catch((err: unknown) => this.log.warn({ err }, 'Could not erase deleted accounts'));
    return Promise.race([erased, sleep(LONGEST_WAIT_MS, undefined, { ref: false })]);
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    await this.queue.idle();
  }

  private async rewrite(): Promise<void> {
    const { db, dialect } = this.accounts;
    const { signal } = this.stopping;
    const owed = await db.selectFrom('erasures').select('player_id').execute();
    if (owed.length === 0) return;
    if (dialect === 'sqlite') {
      await pause(Math.max(0, this.restsUntil - performance.now()), signal);
      const began = performance.now();
      await sql`vacuum`.execute(db);
      this.restsUntil = began + (performance.now() - began) / SHARE_OF_TIME;
      while (!(await emptyWal(db))) {
        if (signal.aborted) return;
        await pause(READER_POLL_MS, signal);
      }
    }
    const ids = owed.map(({ player_id }) => player_id);
    await db.deleteFrom('erasures').where('player_id', 'in', ids).execute();
  }
}
