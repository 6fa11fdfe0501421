import type { ReactNode } from 'react';
import { useNow } from '@/browser/timers';
import { formatAgo, formatTime } from './format';

export function Ago({ time }: { time: string }): ReactNode {
  return (
    <time dateTime={time} title={formatTime(time)} className="whitespace-nowrap">
      {formatAgo(time, useNow(30_000))}
    </time>
  );
}
