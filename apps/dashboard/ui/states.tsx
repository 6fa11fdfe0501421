import clsx from 'clsx';
import { Inbox, Info, LoaderCircle, LockKeyhole, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { KibitzError } from '#protocol/client/error';
import { href } from '@/browser/links';
import { Button, ButtonLink } from './button';
import { messageOf } from './format';
import { TONES, type Tone, type Toned } from './inline';
import { SignInLink } from './link-buttons';

/** A remark within a page. A `bad` one is announced as an alert. */
export function Notice({ tone = 'info', icon: Icon = Info, className, children }: Toned): ReactNode {
  return (
    <div
      role={tone === 'bad' ? 'alert' : undefined}
      className={clsx('flex gap-2.5 rounded-control px-3.5 py-2.5 text-sm', TONES[tone], className)}
    >
      <Icon className="mt-0.5 size-4 shrink-0" />
      <div className="min-w-0 flex-1 wrap-anywhere text-ink">{children}</div>
    </div>
  );
}

export function Loading({ label = 'Loading' }: { label?: string }): ReactNode {
  return (
    <div role="status" aria-busy className="grid min-h-40 place-items-center text-sm text-muted">
      {/* The delay keeps a quick answer from flashing a spinner. */}
      <span className="flex animate-rise items-center gap-2 [animation-delay:250ms]">
        <LoaderCircle className="size-4 animate-spin" />
        {label}…
      </span>
    </div>
  );
}

interface EmptyStateProps {
  title: ReactNode;
  icon?: LucideIcon;
  tone?: Tone;
  action?: ReactNode;
  /** What to do next. */
  children?: ReactNode;
}

export function EmptyState({
  title,
  icon: Icon = Inbox,
  tone = 'neutral',
  action,
  children,
}: EmptyStateProps): ReactNode {
  return (
    <div className="mx-auto flex max-w-md flex-col items-center px-4 py-10 text-center">
      <span className={clsx('mb-3 grid size-12 place-items-center rounded-2xl rounded-bl-sm', TONES[tone])}>
        <Icon className="size-6" />
      </span>
      <p className="font-semibold">{title}</p>
      {children && <div className="mt-1 text-sm wrap-anywhere text-muted">{children}</div>}
      {action && <div className="mt-4 flex flex-wrap justify-center gap-2">{action}</div>}
    </div>
  );
}

/** Asking again cannot mend a bad value in the address. */
function dropFilters(): void {
  location.assign(href(location.pathname, { id: new URLSearchParams(location.search).get('id') }));
}

export function ErrorState({ error, title, retry }: { error: unknown; title?: string; retry?: () => void }): ReactNode {
  const { status = 0, code = '' } = error instanceof KibitzError ? error : {};
  const locked = status === 401 || status === 403;
  let action = retry && <Button onClick={retry}>Try again</Button>;
  if (locked) action = code === 'wrong-role' ? undefined : <SignInLink />;
  if (['invalid-query', 'invalid-slice', 'bad-url'].includes(code))
    action = <Button onClick={dropFilters}>Clear the filters</Button>;
  if (status === 404) action = <ButtonLink href="/">Go home</ButtonLink>;
  return (
    <div role="alert">
      <EmptyState
        icon={locked ? LockKeyhole : TriangleAlert}
        tone={locked ? 'warn' : 'bad'}
        title={
          title ?? (locked ? 'This is not open to you' : status === 404 ? 'Not found' : 'This could not be loaded')
        }
        action={action}
      >
        {messageOf(error)}
      </EmptyState>
    </div>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: unknown; refetch: () => unknown };
  label?: string;
  children: (data: Data) => ReactNode;
}

/** A query's loading and error states. Data already on screen outlives a failed refresh. */
export function Loaded<Data>({ query, label, children }: LoadedProps<Data>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  return query.error ? (
    <ErrorState error={query.error} retry={() => void query.refetch()} />
  ) : (
    <Loading label={label} />
  );
}

interface Pages<Item> {
  data: { pages: readonly { items: readonly Item[] }[] } | undefined;
  error: unknown;
  refetch: () => unknown;
  hasNextPage: boolean;
  isFetchingNextPage: boolean;
  isFetchNextPageError: boolean;
  fetchNextPage: () => unknown;
}

interface PagedProps<Item> {
  list: Pages<Item>;
  label?: string;
  empty: ReactNode;
  children: (items: Item[]) => ReactNode;
}

/** A list from `usePages` in each of its states, with a way to its next page. */
export function Paged<Item>({ list, label, empty, children }: PagedProps<Item>): ReactNode {
  return (
    <Loaded query={list} label={label}>
      {({ pages }) => (
        <>
          {pages[0]?.items.length ? children(pages.flatMap(({ items }) => items)) : empty}
          <ShowMore list={list} />
        </>
      )}
    </Loaded>
  );
}

export function ShowMore({ list }: { list: Pages<unknown> }): ReactNode {
  if (!list.hasNextPage) return null;
  return (
    <div className="flex justify-center p-4">
      <Button busy={list.isFetchingNextPage} onClick={() => void list.fetchNextPage()}>
        {list.isFetchNextPageError ? 'More could not be loaded. Try again' : 'Show more'}
      </Button>
    </div>
  );
}

/** Why something was refused, beside the control that asked for it. Nothing without an error. */
export function Refused({ error, children }: { error: unknown; children?: ReactNode }): ReactNode {
  if (!error) return null;
  return (
    <Notice tone="bad" icon={TriangleAlert}>
      {messageOf(error)} {children}
    </Notice>
  );
}

export function Progress({ label, value, max }: { label: string; value: number; max: number }): ReactNode {
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={value}
      aria-valuemax={max}
      className="h-1.5 overflow-hidden rounded-full bg-line"
    >
      <div
        className="h-full rounded-full bg-accent transition-[width]"
        style={{ width: `${Math.min(100, (100 * value) / (max || 1))}%` }}
      />
    </div>
  );
}
