import { sql, type Kysely } from 'kysely';
import { pause } from '../runtime/timers';

/** The jobs that one replica does at a time. */
const LOCKS = { relay: 0x6b62_726c, webhooks: 0x6b62_7768 };
const TRY_EVERY_MS = 1000;
/** PostgreSQL ends the session, and so frees the lock, of a holder that has been silent this long. */
const SILENCE = '15s';

/** Waits until this PostgreSQL connection holds the job's lock, which it keeps for as long as it lasts. */
export async function takeSessionLock<Tables>(
  session: Kysely<Tables>,
  job: keyof typeof LOCKS,
  signal: AbortSignal,
): Promise<void> {
  await sql`SET idle_session_timeout = ${sql.lit(SILENCE)}`.execute(session);
  const attempt = sql<{ taken: boolean }>`SELECT pg_try_advisory_lock(${sql.lit(LOCKS[job])}) AS taken`;
  while (!(await attempt.execute(session)).rows[0]?.taken) {
    await pause(TRY_EVERY_MS, signal);
    signal.throwIfAborted();
  }
}
