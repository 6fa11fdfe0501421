export type Query = Readonly<Record<string, string | number | boolean | null | undefined>>;

/** A page's address. Null, undefined and empty values are left out. */
export function href(path: string, query: Query = {}): string {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) if ((value ?? '') !== '') search.set(name, String(value));
  const text = search.toString();
  return text ? `${path}?${text}` : path;
}

export const lobbyHref = (game: string, query?: Query): string => href(`/play/${game}/`, query);
/** Plays or spectates. It is the invite link too. */
export const matchHref = (id: string): string => href('/match/', { id });
/** Opens at a step's number, or at what the game's `findStep` makes of a text. */
export const replayHref = (id: string, at?: number | string): string =>
  href('/replay/', { id, [typeof at === 'string' ? 'at' : 'move']: at });
/** Takes the filters of `GET /matches`, `title`, which names a `slice` for the reader, and `at` for its replays. */
export const matchesHref = (filters?: Query): string => href('/matches/', filters);
/** Opens the draft of an `id`, or makes one from a `level`, as `start` says. */
export const draftHref = (game: string, query: Query): string => href(`/tuning/${game}/draft/`, query);
export const profileHref = (id: string): string => href('/player/', { id });
