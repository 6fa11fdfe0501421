import type { Socket } from 'node:net';
import { Client, DatabaseError, type ClientConfig, type QueryConfig } from 'pg';

/** How long PostgreSQL may leave a query unanswered before it is asked about it, and how long it has to say. */
export const SILENCE_MS = 5000;

const READ_ONLY = '25006';

/** A process id alone could be another server's. */
const sessionName = (pid: string): string => `${pid} || ' ' || extract(epoch FROM pg_postmaster_start_time())`;

/** The keep-alives free the locks of a replica that has vanished, in 25 s and not in two hours. */
const BEGIN_SESSION = `
  SELECT ${sessionName('pg_backend_pid()')} AS name, set_config('tcp_keepalives_idle', '10', false),
    set_config('tcp_keepalives_interval', '5', false), set_config('tcp_keepalives_count', '3', false)`;

/** A session that has only just finished counts as working: its answer may be on the way. */
const LIST_SESSIONS = `
  SELECT ${sessionName('pid')} AS name,
    wait_event_type IS DISTINCT FROM 'Client' OR state_change > now() - interval '2 s' AS working
  FROM pg_stat_activity WHERE usename = session_user`;

interface Session {
  readonly name: string;
  readonly working: boolean;
}

/**
 * Limits the queries of a pool. No fixed time would do: a migration or a wait for a lock may rightly take an hour,
 * and a connection that a failover has cut off looks just the same. So a silent query lives only for as long as the
 * server, asked on a new connection, says that it is working on it.
 */
export class Watchdog {
  /** The server's name for each open connection. */
  private readonly names = new Map<Client, string>();
  private sweeping = false;

  constructor(private readonly config: ClientConfig) {}

  async watch(client: Client): Promise<void> {
    const [session] = await ask<Pick<Session, 'name'>>(client, BEGIN_SESSION);
    this.names.set(client, session?.name ?? '');
    client.once('end', () => this.names.delete(client));
    const socket = socketOf(client);
    socket.setTimeout(SILENCE_MS).on('timeout', () => {
      if (!awaitsAnswer(client)) return;
      socket.setTimeout(SILENCE_MS);
      if (!this.sweeping) void this.sweep();
    });
    // A primary that has become a standby would refuse writes for as long as the pool kept the connection.
    client.connection.on('errorMessage', ({ code }: DatabaseError) => {
      if (code === READ_ONLY) drop(client);
    });
  }

  /** Drops all the dead connections at once, so that each does not cost a query its time. */
  private async sweep(): Promise<void> {
    const before = [...this.names].map(([client, name]) => {
      return { client, name, waiting: awaitsAnswer(client), bytesRead: socketOf(client).bytesRead };
    });
    this.sweeping = true;
    const sessions = await this.listSessions();
    this.sweeping = false;
    if (!sessions) return;
    for (const { client, name, waiting, bytesRead } of before) {
      if (socketOf(client).bytesRead !== bytesRead) continue;
      const session = sessions.find((each) => each.name === name);
      if (!session || (waiting && !session.working)) drop(client);
    }
  }

  /** None where no server answers. Null where one answers but will not say, as when it has too many connections. */
  private async listSessions(): Promise<Session[] | null> {
    let client: Client | undefined;
    try {
      client = new Client(this.config).on('error', () => undefined);
      await client.connect();
      return await ask<Session>(client, LIST_SESSIONS);
    } catch (error) {
      return error instanceof DatabaseError ? null : [];
    } finally {
      void client?.end();
    }
  }
}

/** A query that should be answered at once, and so fails after `SILENCE_MS`. */
export async function ask<Row extends object>(client: Client, text: string): Promise<Row[]> {
  return (await client.query<Row>({ text, query_timeout: SILENCE_MS } as QueryConfig)).rows;
}

function socketOf(client: Client): Socket {
  return client.connection.stream as Socket;
}

function awaitsAnswer(client: Client): boolean {
  return !(client as Client & { readyForQuery: boolean }).readyForQuery;
}

/** Fails its query, and the pool never hands it out again. */
function drop(client: Client): void {
  client.connection.emit('error', new Error('Connection terminated, since its server no longer serves it'));
  socketOf(client).destroy();
}
