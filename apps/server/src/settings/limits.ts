const KIB = 1024;
const MIB = 1024 * KIB;

/** What the server refuses beyond. `docs/limits.md` lists the same figures. */
export const LIMITS = {
  bodyBytes: 64 * KIB,
  /** Two old saves of 20 MB each, with room to spare. */
  uploadBytes: 64 * MIB,
  frameBytes: 64 * KIB,
  jsonDepth: 100,
  sockets: 20_000,
  watchesPerSocket: 1000,
  framesInFlightPerSocket: 1000,
  socketBacklogBytes: 4 * MIB,
  /** The rest are lifted by `KIBITZ_RATE_LIMITS=off`, and are counted by each replica. */
  socketsPerAddress: 1000,
  framesPerSocket: { points: 2000, duration: 10 },
  requestsPerAddress: { points: 6000, duration: 10 },
  requestsPerPlayer: { points: 2000, duration: 10 },
  accountRequestsPerAddress: { points: 300, duration: 60 },
} as const;
