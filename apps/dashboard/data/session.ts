import { useQuery, type QueryFilters } from '@tanstack/react-query';
import { KibitzClient } from '#protocol/client/client';
import { KibitzError } from '#protocol/client/error';
import { createPlayer, getMe, type Me, type Member, type Player } from '#protocol/players';
import { roleHas, type StaffAccess } from '#protocol/roles';
import { urlOf } from '@/browser/base-path';
import { stored, useStored } from '@/browser/stored';
import { toast } from '@/ui/toast';
import { checkToken, client, currentToken, staffToken, playerToken, queries, SAME_FOR_ALL } from './client';

/** A token that was refused. It may be a guest's only key, and works again once a wrong clock or a restore is put right. */
const earlierToken = stored('kibitz.earlier');
/** Set once the player has chosen who to be, after which only the account page offers the other. */
export const earlierDeclined = stored('kibitz.earlier-declined');
let returning: Promise<unknown> = Promise.resolve();
let renewing: Promise<unknown> = Promise.resolve();

function followToken(): void {
  const [before, now] = [client.token, currentToken()];
  if (before === now) return;
  client.token = now;
  // What a visitor saw may stay while it reloads; what somebody else saw may not.
  const personal: QueryFilters = { predicate: ({ meta }) => meta !== SAME_FOR_ALL };
  if (before === null) return void queries.invalidateQueries(personal);
  for (const query of queries.getQueryCache().findAll(personal)) query.reset();
  // Until the page is drawn again it would ask for the last player's matches, which the audit trail would record.
  setTimeout(() => void queries.refetchQueries({ ...personal, type: 'active' }, { cancelRefetch: false }));
}

if (typeof window !== 'undefined') {
  for (const token of [playerToken, staffToken]) token.subscribe(followToken);
  // The server closes the sockets of a token that is signed out or has a new role. Either can also happen while none is open.
  let dropped = false;
  client.live.on('connection', (connection) => {
    if (connection === 'reconnecting' || (dropped && knownMember())) void checkToken();
    dropped = connection === 'reconnecting';
  });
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

/** Replaces a member's own token. The old one ends before the answer comes, which must not sign them out. */
export function renewOwnToken<Issued extends { token: string }>(issue: () => Promise<Issued>): Promise<Issued> {
  const renewed = issue().then((issued) => (staffToken.set(issued.token), issued));
  renewing = renewed.catch(() => undefined);
  return renewed;
}

/** The member whose token is in use, as last heard. */
function knownMember(): Member | undefined {
  return queries.getQueryData<Me | null>(['me', currentToken()])?.staff;
}

/** The member whose token is in use, after any check of it that is due or under way. */
export async function presentMember(): Promise<Member | undefined> {
  await queries.fetchQuery(meQuery(currentToken())).catch((error: unknown) => {
    // Any other error says only that a newer check has taken this one's place.
    if (error instanceof KibitzError) throw error;
  });
  return knownMember();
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
      await renewing;
      if (token === staffToken.get()) {
        toast('You were signed out', { tone: 'warn', detail: 'Your token has been revoked or replaced.' });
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
  /** Whether this is a designer or an admin, who may see answers, publish and playtest. */
  readonly designer: boolean;
  /** False for staff who may not playtest. */
  readonly plays: boolean;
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
  const plays = designer || !staff;
  return {
    ready: token === null || !isPending,
    player,
    designer,
    plays,
    registered,
    guest,
    staff,
    ban,
    outsideId,
    may,
  };
}
