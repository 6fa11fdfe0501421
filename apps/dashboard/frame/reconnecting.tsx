import { WifiOff } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { catchUp } from '@/data/api';
import { useConnection, useSocketRefusal } from '@/data/connection';

/** A socket is also replaced at each sign-in, which is not worth a word. */
const WORTH_TELLING_MS = 1000;

export function Reconnecting(): ReactNode {
  const dropped = useConnection() === 'reconnecting';
  const refused = useSocketRefusal() !== null;
  const [told, setTold] = useState(false);

  useEffect(() => {
    if (!dropped) return;
    let long = false;
    const timer = setTimeout(() => setTold((long = true)), WORTH_TELLING_MS);
    return () => {
      clearTimeout(timer);
      setTold(false);
      if (long) void catchUp();
    };
  }, [dropped]);

  return (
    <div aria-live="polite">
      {told && (
        <p
          data-reconnecting
          className="flex h-5 items-center justify-center gap-1.5 bg-warn text-xs font-semibold text-surface"
        >
          <WifiOff className="size-3.5" />
          {refused ? 'Live play cannot connect' : 'Reconnecting…'}
        </p>
      )}
    </div>
  );
}
