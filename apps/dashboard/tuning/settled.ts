import { useEffect, useState } from 'react';

const SETTLE_MS = 250;

/** The value once it has stopped changing, so that dragging a slider asks the server once. */
export function useSettled<Value extends string | number>(value: Value): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
