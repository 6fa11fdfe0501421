type JsonObject = Record<string, unknown>;

function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Applies a JSON merge patch (RFC 7396) to a copy. Going through a Map keeps `__proto__` an ordinary key. */
export function applyPatch(target: unknown, patch: unknown): unknown {
  if (!isObject(patch)) return patch;
  const merged = new Map(Object.entries(isObject(target) ? target : {}));
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) merged.delete(key);
    else merged.set(key, applyPatch(merged.get(key), value));
  }
  return Object.fromEntries(merged);
}

/** The smallest merge patch that turns `before` into `after`. */
export function patchBetween(before: object, after: object): JsonObject {
  const old = new Map<string, unknown>(Object.entries(before));
  const patch = new Map<string, unknown>();
  for (const [key, value] of Object.entries(after) as [string, unknown][]) {
    const previous = old.get(key);
    old.delete(key);
    if (isObject(previous) && isObject(value)) {
      const inner = patchBetween(previous, value);
      if (Object.keys(inner).length > 0) patch.set(key, inner);
    } else if (JSON.stringify(previous) !== JSON.stringify(value)) {
      patch.set(key, value);
    }
  }
  for (const key of old.keys()) patch.set(key, null);
  return Object.fromEntries(patch);
}
