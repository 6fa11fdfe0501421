// `crypto.randomUUID` is missing from pages served over plain HTTP.
export function newCommandId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (word) => word.toString(36)).join('');
}
