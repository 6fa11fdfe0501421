const KIB = 1024;
const MIB = 1024 * KIB;

/** What the server refuses beyond. Each comment is a row of the manual's reference. */
export const LIMITS = {
  /** A request's body. Beyond it: 413 `too-large`. */
  bodyBytes: 64 * KIB,
  /** An upload by staff, which may hold two old saves of 20 MB. Beyond it: 413 `too-large`. */
  uploadBytes: 64 * MIB,
  /** The body of a post of results, or of a change to rules. Beyond it: 413 `too-large`. */
  bulkBytes: 4 * MIB,
  /** Results in one post. Beyond it: 413 `too-large`. */
  resultsPerPost: 10_000,
  /** A WebSocket frame. Beyond it: `too-large`, and at four times the size, close 1009. */
  frameBytes: 64 * KIB,
  /** The nesting of a body or frame. Beyond it: 400 `too-deep`. */
  jsonDepth: 100,
  /** Sockets on a replica. Beyond it: close 1013. */
  sockets: 20_000,
  /** Matches that a socket watches. Beyond it: 409 `too-many-watches`. */
  watchesPerSocket: 1000,
  /** Unanswered frames of a socket. Beyond it: 429 `rate-limited`. */
  framesInFlightPerSocket: 1000,
  /** Data that a socket has not read. Beyond it: it is cut off, and may resume. */
  socketBacklogBytes: 4 * MIB,
  /** A player's running matches in which `/me/turns` looks for their turn. Beyond it: the oldest are left out. */
  turnsListed: 200,
  /** Characters in a row of a file of attempts or pars. Beyond it: 400 `invalid-file`. */
  rowLength: 1_000_000,
  /** Characters in a reported `player`, `level` or `id`. Beyond it: a bad row. */
  reportedNameLength: 200,
  /** The `moves` of a reported attempt, and a par in a file. Beyond it: a bad row. */
  reportedMoves: 100_000,
  /** The `seconds` of a reported attempt, which is 30 days. Beyond it: a bad row. */
  reportedSeconds: 2_592_000,
  /** Levels of a reported game, and rows in a file of pars. Beyond it: the file is refused. */
  reportedLevels: 10_000,
  /** Moves of an attempt that was played offline, undos included. Beyond it: 413 `too-large`. */
  offlineMoves: 1000,
  /** A game's scheduled changes that are upcoming or active. Beyond it: 409 `too-many-schedules`. */
  openSchedules: 100,
  /** Webhooks queued for one receiver. Beyond it: later ones wait in the log. */
  pendingWebhooks: 10_000,

  // The rest are lifted by `KIBITZ_RATE_LIMITS=off`, and are counted by each replica.
  /** Sockets from an address. Beyond it: close 1013. */
  socketsPerAddress: 1000,
  /** Frames on a socket. Beyond it: 429 `rate-limited`. */
  framesPerSocket: { points: 2000, duration: 10 },
  /** Requests from an address. Beyond it: 429 `rate-limited`. */
  requestsPerAddress: { points: 6000, duration: 10 },
  /** Requests by a player. Beyond it: 429 `rate-limited`. */
  requestsPerPlayer: { points: 2000, duration: 10 },
  /** Refused attempts by a member of staff, each of which is recorded. Beyond it: 429 `rate-limited`. */
  refusalsPerMember: { points: 300, duration: 60 },
  /** New players, sign-ups and sign-ins from an address. Beyond it: 429 `rate-limited`. */
  accountRequestsPerAddress: { points: 300, duration: 60 },
} as const;
