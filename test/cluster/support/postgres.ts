import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from 'pg';
import { freePort, needProgram, run, startDaemon, type Daemon } from './programs';

const DEBIAN = '/usr/lib/postgresql';
const NOBODY = 65534;

export function postgresProgram(name: string) {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort().reverse() : [];
  const folders = versions.map((version) => join(DEBIAN, version, 'bin'));
  return needProgram(name, 'Install PostgreSQL 15 or later: apt-get install postgresql', folders);
}

export async function query(url: string, text: string, values: unknown[] = []) {
  const client = new Client(url);
  client.on('error', () => {});
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

export type Postgres = Awaited<ReturnType<typeof startPostgres>>;

/** A real server on loopback, in a folder of its own. */
export async function startPostgres() {
  const folder = mkdtempSync(join(tmpdir(), 'kibitz-postgres-'));
  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder };
  // Managed databases rarely sort text by its bytes, as SQLite does, so this one does not either.
  const locale = ['--encoding=UTF8', '--locale=C', '--locale-provider=icu', '--icu-locale=en-US'];
  run(postgresProgram('initdb'), ['-D', folder, '-U', 'kibitz', '--auth=trust', '--no-sync', ...locale], options);

  const port = await freePort();
  const urlOf = (database: string) => `postgres://kibitz@127.0.0.1:${port}/${database}`;
  let databases = 0;
  let daemon: Daemon;

  async function start() {
    const args = ['-D', folder, '-h', '127.0.0.1', '-p', String(port), '-k', folder, '-N', '200'];
    daemon = startDaemon(postgresProgram('postgres'), args, options);
    await daemon.ready(() => query(urlOf('postgres'), 'SELECT 1'));
  }

  /** No shutdown checkpoint and no goodbye to clients: the next start recovers from the write-ahead log. */
  const crash = () => daemon.stop('SIGQUIT');

  await start();
  return {
    start,
    crash,
    url: urlOf('postgres'),
    async newDatabase() {
      const name = `kibitz_${++databases}`;
      await query(urlOf('postgres'), `CREATE DATABASE ${name}`);
      return urlOf(name);
    },
    async remove() {
      await crash();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
