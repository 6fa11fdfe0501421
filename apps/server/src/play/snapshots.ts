import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import type { Kysely } from 'kysely';
import { deleteSqliteFile, migrate, openDatabase, type Database } from '../database/database';
import { Log } from '../runtime/log';
import { sha256 } from '../runtime/secrets';
import { Settings } from '../settings/settings';
import { EventStore } from '../store/event-store';

interface SnapshotTables {
  snapshots: { key: string; checksum: string; body: string };
}

const MIGRATIONS = {
  '001-snapshots': ['CREATE TABLE snapshots (key text PRIMARY KEY, checksum text NOT NULL, body text NOT NULL)'],
};

/** JSON values that replicas share and can do without. One that is damaged, or another log's, reads as absent. */
@Injectable()
export class Snapshots implements OnModuleInit, OnApplicationShutdown {
  private db!: Kysely<SnapshotTables>;

  constructor(
    private readonly settings: Settings,
    private readonly store: EventStore,
    private readonly log: Log,
  ) {}

  async onModuleInit(): Promise<void> {
    const open = (): Promise<Database<SnapshotTables>> =>
      openDatabase(this.settings, 'snapshots', (db) => migrate(db, 'snapshots', MIGRATIONS));
    const opened = await open().catch((err: unknown) => {
      if (this.settings.databaseUrl) throw err;
      this.log.warn({ err }, 'The snapshots could not be opened, so they start afresh');
      deleteSqliteFile(this.settings, 'snapshots');
      return open();
    });
    this.db = opened.db;
  }

  async get<Value>(key: string): Promise<Value | null> {
    const row = await this.db.selectFrom('snapshots').selectAll().where('key', '=', key).executeTakeFirst();
    return row && row.checksum === this.checksum(key, row.body) ? (JSON.parse(row.body) as Value) : null;
  }

  async put(key: string, value: object): Promise<void> {
    const body = JSON.stringify(value);
    const content = { body, checksum: this.checksum(key, body) };
    await this.db
      .insertInto('snapshots')
      .values({ key, ...content })
      .onConflict((conflict) => conflict.column('key').doUpdateSet(content))
      .execute();
  }

  async onApplicationShutdown(): Promise<void> {
    // A start-up that failed may not have got as far as opening it.
    await this.db?.destroy();
  }

  private checksum(key: string, body: string): string {
    return sha256(`${this.store.logId}\n${key}\n${body}`);
  }
}
