import { rmSync } from 'node:fs';
import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import type { Kysely } from 'kysely';
import { migrate, openDatabase, sqliteFile } from '../database/database';
import { Log } from '../runtime/log';
import { sha256 } from '../runtime/secrets';
import { Settings } from '../settings/settings';
import { EventStore } from '../store/event-store';

interface SnapshotTables {
  snapshots: { key: string; checksum: string; body: string };
}

const MIGRATIONS = {
  '001-snapshots': {
    up: (db: Kysely<unknown>) =>
      db.schema
        .createTable('snapshots')
        .addColumn('key', 'text', (column) => column.primaryKey())
        .addColumn('checksum', 'text', (column) => column.notNull())
        .addColumn('body', 'text', (column) => column.notNull())
        .execute(),
  },
};

/** JSON values that replicas share and can do without. One that is damaged, or another log's, reads as absent. */
@Injectable()
export class Snapshots implements OnModuleInit, OnApplicationShutdown {
  private opening: Promise<Kysely<SnapshotTables>> | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly store: EventStore,
    private readonly log: Log,
  ) {}

  async onModuleInit(): Promise<void> {
    await this.database();
  }

  async get<Value>(key: string): Promise<Value | null> {
    const db = await this.database();
    const row = await db.selectFrom('snapshots').selectAll().where('key', '=', key).executeTakeFirst();
    return row && row.checksum === this.checksum(key, row.body) ? (JSON.parse(row.body) as Value) : null;
  }

  async put(key: string, value: object): Promise<void> {
    const body = JSON.stringify(value);
    const content = { body, checksum: this.checksum(key, body) };
    const db = await this.database();
    await db
      .insertInto('snapshots')
      .values({ key, ...content })
      .onConflict((conflict) => conflict.column('key').doUpdateSet(content))
      .execute();
  }

  async onApplicationShutdown(): Promise<void> {
    await (await this.opening)?.destroy();
  }

  private checksum(key: string, body: string): string {
    return sha256(`${this.store.logId}\n${key}\n${body}`);
  }

  private database(): Promise<Kysely<SnapshotTables>> {
    this.opening ??= this.open().catch((err: unknown) => {
      if (this.settings.databaseUrl) throw err;
      this.log.warn({ err }, 'The snapshots could not be opened, so they start afresh');
      for (const suffix of ['', '-wal', '-shm'])
        rmSync(sqliteFile(this.settings, 'snapshots') + suffix, { force: true });
      return this.open();
    });
    return this.opening;
  }

  private async open(): Promise<Kysely<SnapshotTables>> {
    const { db } = await openDatabase<SnapshotTables>(this.settings, 'snapshots');
    try {
      await migrate(db, 'snapshots', MIGRATIONS);
    } catch (error) {
      await db.destroy();
      throw error;
    }
    return db;
  }
}
