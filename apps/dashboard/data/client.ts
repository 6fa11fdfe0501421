import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query';
import { KibitzClient } from '#protocol/client/client';
import { KibitzError } from '#protocol/client/error';
import { urlOf } from '@/browser/base-path';
import { stored } from '@/browser/stored';

export const playerToken = stored('kibitz.token');
/** Kept apart, so that signing out as staff returns to one's own player. */
export const staffToken = stored('kibitz.designer');

export function currentToken(): string | null {
  return staffToken.get() ?? playerToken.get();
}

// Pages are also rendered at build time, when no client is called.
const SERVER = { url: typeof window === 'undefined' ? '' : urlOf(), retryForMs: 15_000 };

export const client = new KibitzClient({ ...SERVER, token: currentToken() });

/** For what needs no token, so that an expired one cannot fail it. What is `SAME_FOR_ALL` would not be asked again. */
export const visitor = new KibitzClient(SERVER);

/** Asks again who this is, which forgets a token that has ended, and learns of a ban or a new role. */
export function checkToken(): Promise<void> {
  return queries.invalidateQueries({ queryKey: ['me'] }, { cancelRefetch: false });
}

/** The `meta` of a query that outlives a change of player. */
export const SAME_FOR_ALL = { sameForAll: true };

function onError(error: Error): void {
  if (error instanceof KibitzError && ['invalid-token', 'banned', 'wrong-role'].includes(error.code)) void checkToken();
}

// The client already retries what is safe to retry, and the server may be on this machine while it is offline.
export const queries = new QueryClient({
  queryCache: new QueryCache({ onError }),
  mutationCache: new MutationCache({ onError }),
  defaultOptions: { queries: { retry: false, networkMode: 'always' }, mutations: { networkMode: 'always' } },
});
