import { useQuery, type QueryFilters } from '@tanstack/react-query';
import { KibitzClient } from '#protocol/client/client';
import { KibitzError } from '#protocol/client/error';
import { createPlayer, getMe, type Me, type Player } from '#protocol/players';
import { roleHas, type StaffAccess } from '#protocol/roles';
import { urlOf } from '@/browser/base-path';
import { stored, useStored } from '@/browser/stored';
import { checkToken, client, currentToken, staffToken, playerToken, queries, SAME_FOR_ALL } from './client';

/** A token that was refused. It may be a guest's only key, and works again once a wrong clock or a restore is put right. */
const earlierToken = stored('kibitz.earlier');
/** Set once the player has chosen who to be, after which only the account page offers the other. */
export const earlierDeclined = stored('kibitz.earlier-declined');
let returning: Promise<unknown> = Promise.resolve();

function followToken(): void {
  const [before, now] = [client.token, currentToken()];
  if (before === now) return;
  client.token = now;
  // What a visitor saw may stay while it reloads; what somebody else saw may not.
  const personal: QueryFilters = { predicate: ({ meta }) => meta !== SAME_FOR_ALL };
  void (before === null ? queries.invalidateQueries(personal) : queries.resetQueries(personal));
}

if (typeof window !== 'undefined') {
  for (const token of [playerToken, staffToken]) token.subscribe(followToken);
  // The server closes the sockets of a token that is signed out.
  client.live.on('connection', (connection) => connection === 'reconnecting' && void checkToken());
  if (currentToken() === null) returning = returnToEarlierPlayer().catch(() => undefined);
}

/** Forgets the token in use. A member of staff is then their own player again. */
export function signOut(): void {
  (staffToken.get() === null ? playerToken : staffToken).set(null);
}

function whoIs(token: string): Promise<Me> {
  return new KibitzClient({ url: urlOf(), token }).call(getMe);
}

/** Acts as the token's holder from now on. Throws, and changes nothing, when the server refuses it. */
export async function signIn(token: string): Promise<Me> {
  const me = await whoIs(token);
  queries.setQueryData(['me', token], me);
  if (!me.staff) playerToken.set(token);
  staffToken.set(me.staff ? token : null);
  return me;
}

/** Acts as the player whose token was refused. A guest who is left behind for that can be returned to in turn. */
export async function returnToEarlierPlayer({ forgetPresent = false } = {}): Promise<void> {
  const token = earlierToken.get();
  if (token === null) return;
  const left = playerToken.get();
  await signIn(token);
  earlierDeclined.set('yes');
  earlierToken.set(forgetPresent || left === token || canSignIn(left) ? null : left);
}

function isGuest({ registered, outsideId, staff }: Me): boolean {
  return !registered && outsideId === undefined && !staff;
}

/** Whether the token's holder is known to have another way in. */
function canSignIn(token: string | null): boolean {
  const me = queries.getQueryData<Me | null>(['me', token]);
  return me ? !isGuest(me) : false;
}

/** Whom `returnToEarlierPlayer` would act as; null while the server still refuses them. */
export function useEarlierPlayer(): Player | null {
  const token = useStored(earlierToken);
  return useQuery({ ...meQuery(token ?? null), enabled: Boolean(token) }).data?.player ?? null;
}

function meQuery(token: string | null): { queryKey: unknown[]; queryFn: () => Promise<Me | null>; staleTime: number } {
  const queryFn = async (): Promise<Me | null> => {
    try {
      return token === null ? null : await whoIs(token);
    } catch (error) {
      if (!(error instanceof KibitzError && error.status === 401)) throw error;
      if (token === playerToken.get() && !canSignIn(token)) {
        earlierToken.set(token);
        earlierDeclined.set(null);
      }
      if (token === currentToken()) signOut();
      return null;
    }
  };
  return { queryKey: ['me', token], queryFn, staleTime: 60_000 };
}

async function makeGuest(): Promise<void> {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const create = (body: { timeZone?: string }): ReturnType<typeof client.createPlayer> =>
    client.call(createPlayer, { body });
  const { token, player } = await create({ timeZone }).catch((error: unknown) => {
    // The server may not know the browser's name for its zone.
    if (error instanceof KibitzError && [400, 422].includes(error.status)) return create({});
    throw error;
  });
  // Another tab may have made one meanwhile.
  if (currentToken() !== null) return;
  queries.setQueryData(['me', token], { player, designer: false, registered: false } satisfies Me);
  playerToken.set(token);
}

let guestInMaking: Promise<void> | null = null;

/** Call before anything that needs a player: a visitor becomes a guest. */
export async function ensurePlayer(): Promise<void> {
  await returning;
  if (currentToken() !== null) return;
  await (guestInMaking ??= makeGuest().finally(() => (guestInMaking = null)));
}

interface Session extends Pick<Me, 'staff' | 'ban' | 'outsideId'> {
  /** False until it is known who this is. */
  readonly ready: boolean;
  /** Null for a visitor who has not played yet. A member of staff is a playtest player. */
  readonly player: Player | null;
  readonly designer: boolean;
  /** Whether the player has a password. */
  readonly registered: boolean;
  /** Whether this browser's token is the player's only key: they have neither a password nor the studio's sign-in. */
  readonly guest: boolean;
  /** Whether this is a member of staff whose role has that access. */
  readonly may: (access: StaffAccess) => boolean;
}

export function useSession(): Session {
  const [own, members] = [useStored(playerToken), useStored(staffToken)];
  const token = members ?? own;
  const { data, isPending } = useQuery({ ...meQuery(token ?? null), enabled: Boolean(token) });
  const { player = null, designer = false, registered = false, staff, ban, outsideId } = data ?? {};
  const may = (access: StaffAccess): boolean => roleHas(staff?.role, access);
  const guest = data ? isGuest(data) : false;
  return { ready: token === null || !isPending, player, designer, registered, guest, staff, ban, outsideId, may };
}
