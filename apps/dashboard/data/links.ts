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
export const replayHref = (id: string, move?: number): string => href('/replay/', { id, move });
/** Takes the filters of `GET /matches`, and `title`, which names a `slice` for the reader. */
export const matchesHref = (filters?: Query): string => href('/matches/', filters);
export const profileHref = (id: string): string => href('/player/', { id });
