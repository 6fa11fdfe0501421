/**
 * Tells a retried command from another one under the same `commandId`. It is stored, so it must never change.
 * Two FNV-1a lanes are enough, since a player who forces a collision fools only themselves.
 */
export function digestOf(target: string, command: object): string {
  const text = target + JSON.stringify(command);
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    low = Math.imul(low ^ unit, 0x01000193);
    high = Math.imul(high ^ unit, 0x5bd1e995);
  }
  return `${low >>> 2}${high >>> 2}`;
}
