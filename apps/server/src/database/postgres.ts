import type { TLSSocket } from 'node:tls';
import { Client, Pool, TypeOverrides, types } from 'pg';
import { SILENCE_MS, Watchdog } from './watchdog';

const POOL_SIZE = 5;
/** The system's own delay is two hours. */
const KEEP_ALIVE_AFTER_MS = 10_000;

const TLS_REMEDY =
  "Unlike psql, Kibitz checks the server's certificate and name even with sslmode=require. Add sslrootcert=FILE to " +
  "the URL, with the certificate of the server's authority, and use a host name that the server's certificate lists";

export function createPool(url: string): Pool {
  // Times, counts and sums all fit a double, and SQLite gives them as numbers.
  const parsers = new TypeOverrides();
  parsers.setTypeParser(types.builtins.INT8, Number);
  parsers.setTypeParser(types.builtins.NUMERIC, Number);
  const config = {
    connectionString: verifying(url),
    connectionTimeoutMillis: SILENCE_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: KEEP_ALIVE_AFTER_MS,
    types: parsers,
  };
  const watchdog = new Watchdog(config);
  const pool = new Pool({
    ...config,
    max: POOL_SIZE,
    Client: ExplainingClient,
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- The pool awaits it, whatever its types say.
    onConnect: (client) => watchdog.watch(client as Client),
  });
  // A broken connection fails the query that uses it; unheard, it would also end the process.
  pool.on('error', () => undefined);
  pool.on('connect', (client) => client.on('error', () => undefined));
  return pool;
}

/** pg 8 takes these modes as `verify-full`, and warns that pg 9 will stop. A URL may still ask for psql's meanings. */
function verifying(url: string): string {
  if (/[?&]uselibpqcompat=true(&|$)/.test(url)) return url;
  return url.replace(/(?<=[?&]sslmode=)(prefer|require|verify-ca)(?=&|$)/g, 'verify-full');
}

type Connected = (error: Error | null, client?: Client) => void;

/** Adds the remedy to a refused certificate's error, wherever that is then reported. */
class ExplainingClient extends Client {
  override connect(): Promise<Client>;
  override connect(connected: Connected): void;
  override connect(connected?: Connected): Promise<Client> | void {
    const connecting = super.connect().catch((cause: Error) => {
      const { authorizationError } = this.connection.stream as Partial<TLSSocket>;
      // Without verification it is set too, and is not why the connection failed.
      if (String(authorizationError) !== (cause as NodeJS.ErrnoException).code) throw cause;
      throw new Error(`${cause.message.replace(/\.$/, '')}. ${TLS_REMEDY}`, { cause });
    });
    if (!connected) return connecting;
    connecting.then((client) => connected(null, client), connected);
  }
}
