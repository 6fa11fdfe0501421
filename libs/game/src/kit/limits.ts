const KIB = 1024;

/** What a kit's game may not go beyond. Sizes are the length of the JSON. */
export const KIT_LIMITS = {
  stateBytes: 128 * KIB,
  levelBytes: 64 * KIB,
  inputBytes: 8 * KIB,
  factBytes: KIB,
  factsPerMove: 100,
  factsPerMatch: 20_000,
  /** Net of undo. An attempt then refuses more, and a table ends with no result. */
  movesPerMatch: 5000,
  undosPerMatch: 5000,
  levels: 5000,
} as const;

export function withinSize<Value>(value: Value, bytes: number, what: string): Value {
  const size = JSON.stringify(value).length;
  if (size > bytes) throw new RangeError(`${what} takes ${size} bytes as JSON. The limit is ${bytes}.`);
  return value;
}
