/** Where a match's events are: enough to play or replay it without a read model. */
export interface MatchLocation {
  readonly game: string;
  readonly stream: string;
  /** The revision of the append that started the match. */
  readonly revision: number;
  /** The player whose career holds the match; null when the match has a stream of its own. */
  readonly ownerId: string | null;
}

const MATCH_ID = /^([a-z][a-z0-9]*)\.(?:([\w-]{1,40})\.([0-9a-z]{1,8})\.)?([\w-]{22})$/;

export function careerStream(game: string, playerId: string): string {
  return `${game}-${playerId}`;
}

/** Holds a game's published rules and levels. */
export function catalogStream(game: string): string {
  return `catalog-${game}`;
}

/** The game of a match or career stream; `catalog` for a catalog stream. */
export function streamCategory(stream: string): string {
  return stream.slice(0, stream.indexOf('-'));
}

/** `secret` is 128 random bits in base64url. */
export function ownStreamMatchId(game: string, secret: string): string {
  return `${game}.${secret}`;
}

export function careerMatchId(game: string, ownerId: string, revision: number, secret: string): string {
  return `${game}.${ownerId}.${revision.toString(36)}.${secret}`;
}

/** Reads the id alone. Only a start event that bears the same id proves that the match exists. */
export function locateMatch(matchId: string): MatchLocation | null {
  const [, game, ownerId, revision, secret] = MATCH_ID.exec(matchId) ?? [];
  if (game === undefined || secret === undefined) return null;
  if (ownerId === undefined || revision === undefined) {
    return { game, stream: `${game}-${secret}`, revision: 0, ownerId: null };
  }
  return { game, stream: careerStream(game, ownerId), revision: parseInt(revision, 36), ownerId };
}
