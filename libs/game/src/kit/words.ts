/** `edgeMine`, `EdgeMine` and `edge-mine` all give "Edge mine". */
export function inWords(name: string): string {
  const words = name.replace(/(?<=[a-z0-9])(?=[A-Z])|[-_]+/g, ' ').toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Such as "push (direction: left)". */
export function describeMove({ type, ...input }: { readonly type: string }): string {
  const fields = Object.entries<unknown>(input).map(
    ([name, value]) => `${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`,
  );
  return inWords(type).toLowerCase() + (fields.length > 0 ? ` (${fields.join(', ')})` : '');
}

export function countMoves(count: number): string {
  return count === 1 ? '1 move' : `${count} moves`;
}
