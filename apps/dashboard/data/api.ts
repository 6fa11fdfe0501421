import {
  keepPreviousData,
  useInfiniteQuery,
  useMutation,
  useQuery,
  type InfiniteData,
  type UseInfiniteQueryResult,
  type UseMutationResult,
  type UseQueryResult,
} from '@tanstack/react-query';
import { KibitzError } from '#protocol/client/error';
import { roleHas } from '#protocol/roles';
import type { RequestOf, ResponseOf, Route } from '#protocol/route';
import { wrongRoleWords } from '@/ui/roles';
import { toast } from '@/ui/toast';
import { client, queries } from './client';
import { presentMember, useSession } from './session';

interface ApiOptions {
  readonly enabled?: boolean;
  /** Asks again this often while the tab is visible. */
  readonly refetchInterval?: number | false;
  readonly staleTime?: number;
  /** Shows the last answer while a changed request loads, as a filter or a slider wants. */
  readonly keepPrevious?: boolean;
}

type ApiArgs<R extends Route> =
  object extends RequestOf<R>
    ? [request?: RequestOf<R>, options?: ApiOptions]
    : [request: RequestOf<R>, options?: ApiOptions];

const call = client.call.bind(client) as <R extends Route>(route: R, request?: object) => Promise<ResponseOf<R>>;

/** Each such reading leaves an audit record, so only the reader's own steps repeat it. */
const ASKED_ONCE = {
  refetchInterval: false,
  refetchOnWindowFocus: false,
  refetchOnReconnect: false,
  staleTime: 60_000,
  meta: { audited: true },
} as const;

/** The options for a request by which a member of staff reads a player's data; none for any other. */
function useAuditedOptions(
  { personal }: Route,
  request: { params?: unknown; query?: unknown } = {},
): Partial<typeof ASKED_ONCE> {
  const { staff } = useSession();
  const fields: Record<string, unknown> = { ...(request.query as object), ...(request.params as object) };
  const named = personal && fields[personal];
  return staff && named && named !== 'me' && named !== staff.id ? ASKED_ONCE : {};
}

/** A refusal goes on a member's record, and a page may read by itself just as its token or role changes. */
async function read<R extends Route>(route: R, request?: object): Promise<ResponseOf<R>> {
  const { access } = route;
  if (access === 'support' || access === 'designer' || access === 'admin') {
    const role = (await presentMember())?.role;
    if (role && !roleHas(role, access))
      throw new KibitzError({ status: 403, code: 'wrong-role', detail: wrongRoleWords(role, access) });
  }
  return call(route, request);
}

/** Reads any route, a POST that changes nothing included. */
export function useApi<R extends Route>(route: R, ...[request, options]: ApiArgs<R>): UseQueryResult<ResponseOf<R>> {
  const { keepPrevious, refetchInterval = false, ...rest } = options ?? {};
  const audited = useAuditedOptions(route, request);
  return useQuery({
    queryKey: [route.method, route.path, request ?? {}],
    // Taking the signal aborts a request that is superseded, so the server drops the analysis.
    queryFn: (context) => read(route, route.access === 'analyst' ? { ...request, signal: context.signal } : request),
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    // Asking again with nothing on screen would swap an error for a spinner, over and over.
    refetchInterval: ({ state }) => state.data !== undefined && refetchInterval,
    ...rest,
    ...audited,
  });
}

/** Reads a route that is paged by cursor. Only a list that is still on its first page keeps itself current. */
export function usePages<R extends Route>(
  route: R,
  request: RequestOf<R>,
  { refetchInterval = false, enabled }: Pick<ApiOptions, 'refetchInterval' | 'enabled'> = {},
): UseInfiniteQueryResult<InfiniteData<ResponseOf<R>>> {
  const audited = useAuditedOptions(route, request);
  return useInfiniteQuery({
    queryKey: [route.method, route.path, request, 'pages'],
    initialPageParam: undefined as string | undefined,
    queryFn: ({ pageParam: cursor }) => read(route, { ...request, query: { ...request.query, cursor } }),
    getNextPageParam: (page) => (page as { next: string | null }).next,
    refetchInterval: ({ state }) => state.data?.pages.length === 1 && refetchInterval,
    enabled,
    ...audited,
  });
}

/** Reloads what is on screen from these routes, or with none named, from all. */
export async function refresh(...routes: Route[]): Promise<void> {
  if (routes.length === 0) return queries.invalidateQueries();
  await Promise.all(routes.map(({ method, path }) => queries.invalidateQueries({ queryKey: [method, path] })));
}

/** Reloads what may have changed while the connection was down, but for audited readings that were answered. */
export function catchUp(): Promise<void> {
  return queries.invalidateQueries({ predicate: ({ meta, state }) => !meta?.audited || state.status === 'error' });
}

/** Drops what is kept from these routes, and asks for nothing. */
export function forget(...routes: Route[]): void {
  for (const { method, path } of routes) queries.removeQueries({ queryKey: [method, path], type: 'inactive' });
}

/** Something that the reader asks for. A failure is shown as a toast, unless `quiet` leaves that to the caller. */
export function useAction<Result, Input = void>(
  act: (input: Input) => Promise<Result>,
  { quiet = false } = {},
): UseMutationResult<Result, Error, Input> {
  return useMutation<Result, Error, Input>({
    mutationFn: (input: Input) => act(input),
    onError: quiet ? undefined : toast.error,
  });
}
