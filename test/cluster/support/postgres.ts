import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from 'pg';
import { eventually } from '../../support/eventually';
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

/** PostgreSQL refuses to run as root. */
const USER = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};

function own(path: string) {
  if (USER.uid) chownSync(path, USER.uid, USER.gid);
  return path;
}

/** A real server on loopback, in a folder of its own. With `tls`, it offers that too. */
export function startPostgres(tls?: { key: Buffer; certificate: Buffer }) {
  // Managed databases rarely sort text by its bytes, as SQLite does, so this one does not either.
  const locale = ['--encoding=UTF8', '--locale=C', '--locale-provider=icu', '--icu-locale=en-US'];
  const folder = fillFolder('initdb', ['--auth=trust', ...locale]);
  if (!tls) return serve(folder);
  for (const [name, content] of Object.entries({ 'server.key': tls.key, 'server.crt': tls.certificate })) {
    writeFileSync(join(folder, name), content, { mode: 0o600 });
    own(join(folder, name));
  }
  return serve(folder, ['-c', 'ssl=on']);
}

/** A copy of the primary that follows it, and that its commits wait for from now on. */
export async function startStandby(primary: Postgres) {
  const source = ['-h', '127.0.0.1', '-p', String(primary.port), '--checkpoint=fast', '--write-recovery-conf'];
  const standby = await serve(fillFolder('pg_basebackup', source));
  await query(primary.url, "ALTER SYSTEM SET synchronous_standby_names = '*'");
  await query(primary.url, 'SELECT pg_reload_conf()');
  await eventually(async () =>
    expect(await query(primary.url, 'SELECT sync_state FROM pg_stat_replication')).toEqual([{ sync_state: 'sync' }]),
  );
  return { ...standby, promote: () => query(standby.url, 'SELECT pg_promote()') };
}

function fillFolder(program: string, args: string[]) {
  const folder = own(mkdtempSync(join(tmpdir(), 'kibitz-postgres-')));
  run(postgresProgram(program), ['-D', folder, '-U', 'kibitz', '--no-sync', ...args], { ...USER, cwd: folder });
  return folder;
}

async function serve(folder: string, settings: string[] = []) {
  const port = await freePort();
  const urlOf = (database: string) => `postgres://kibitz@127.0.0.1:${port}/${database}`;
  let databases = 0;
  let daemon: Daemon;

  async function start() {
    const args = ['-D', folder, '-h', '127.0.0.1', '-p', String(port), '-k', folder, '-N', '200', ...settings];
    daemon = startDaemon(postgresProgram('postgres'), args, { ...USER, cwd: folder });
    await daemon.ready(() => query(urlOf('postgres'), 'SELECT 1'));
  }

  /** No shutdown checkpoint and no goodbye to clients: the next start recovers from the write-ahead log. */
  const crash = () => daemon.stop('SIGQUIT');

  await start();
  return {
    start,
    crash,
    port,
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
