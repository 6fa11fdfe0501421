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

/** The player of a career stream. */
export function careerOwner(stream: string): string {
  return stream.slice(stream.indexOf('-') + 1);
}

/** Holds a game's published rules and levels. */
export function catalogStream(game: string): string {
  return `catalog-${game}`;
}

/** The game of a match or career stream; `catalog` or `reported` for those streams. */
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

const REPORTED_ID = /^([a-z][a-z0-9]*)\.reported\.([0-9a-z]{7})\.([0-9a-z]{2})$/;

/** Holds all the attempts at a reported game, so that one revision decides what is a repeat. */
export function reportedStream(game: string): string {
  return `reported-${game}`;
}

/** Names an append of that stream, and one of its events. Ids sort in the order of the log. */
export function reportedMatchId(game: string, revision: number, index: number): string {
  return `${game}.reported.${revision.toString(36).padStart(7, '0')}.${index.toString(36).padStart(2, '0')}`;
}

export interface ReportedLocation extends Pick<MatchLocation, 'game' | 'revision'> {
  readonly index: number;
}

export function locateReported(matchId: string): ReportedLocation | null {
  const [, game, revision = '', index = ''] = REPORTED_ID.exec(matchId) ?? [];
  return game === undefined ? null : { game, revision: parseInt(revision, 36), index: parseInt(index, 36) };
}

export function gameOfMatch(matchId: string): string | undefined {
  return (locateMatch(matchId) ?? locateReported(matchId))?.game;
}
