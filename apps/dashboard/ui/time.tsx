import { useEffect, useState, type ReactNode } from 'react';
import { formatAgo, formatTime } from './format';

/** The browser's time in epoch milliseconds, renewed this often. */
export function useNow(everyMs: number): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return now;
}

export function Ago({ time }: { time: string }): ReactNode {
  return (
    <time dateTime={time} title={formatTime(time)} className="whitespace-nowrap">
      {formatAgo(time, useNow(30_000))}
    </time>
  );
}
