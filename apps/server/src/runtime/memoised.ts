/** Works a value out once for each object, and keeps it as long as that lives. */
export function memoised<Key extends object, Value>(make: (key: Key) => Value): typeof make {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, make(key));
    return known.get(key) as Value;
  };
}
