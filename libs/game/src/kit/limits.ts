const KIB = 1024;

/** What a kit's game may not go beyond. Sizes are the length of the JSON. */
export const KIT_LIMITS = {
  /** A state. A move that goes beyond it is a fault of the game. */
  stateBytes: 128 * KIB,
  /** A level. Beyond it: 400 `invalid-level`. */
  levelBytes: 64 * KIB,
  /** A move with its input. Beyond it: 400 `move-too-large`. */
  inputBytes: 8 * KIB,
  /** A fact's fields. Beyond it: a fault of the game. */
  factBytes: KIB,
  /** Facts that one move emits. Beyond it: a fault of the game. */
  factsPerMove: 100,
  /** Facts in a match. Beyond it: as for moves. */
  factsPerMatch: 20_000,
  /** Moves in a match, net of undo. Beyond it: an attempt refuses more, and a table ends with no result. */
  movesPerMatch: 5000,
  /** Undos in an attempt. Beyond it: 409 `too-many-undos`. */
  undosPerMatch: 5000,
  /** Levels of a puzzle. Beyond it: 400 `invalid-level`. */
  levels: 5000,
} as const;

export function withinSize<Value>(value: Value, bytes: number, what: string): Value {
  const size = JSON.stringify(value).length;
  if (size > bytes) throw new RangeError(`${what} takes ${size} bytes as JSON. The limit is ${bytes}.`);
  return value;
}
