import { WifiOff } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { refresh } from '@/data/api';
import { useConnection } from '@/data/notices';

/** A socket is also replaced at each sign-in, which is not worth a word. */
const WORTH_TELLING_MS = 1000;

export function Reconnecting(): ReactNode {
  const dropped = useConnection() === 'reconnecting';
  const [told, setTold] = useState(false);

  useEffect(() => {
    if (!dropped) return;
    let long = false;
    const timer = setTimeout(() => setTold((long = true)), WORTH_TELLING_MS);
    return () => {
      clearTimeout(timer);
      setTold(false);
      if (long) void refresh();
    };
  }, [dropped]);

  return (
    <div aria-live="polite" className="pointer-events-none absolute inset-x-0 top-full flex justify-center">
      {told && (
        <p className="mt-2 flex animate-rise items-center gap-2 rounded-full border border-warn/40 bg-warn-soft px-4 py-1.5 text-sm font-medium text-warn shadow-float">
          <WifiOff className="size-4" />
          Reconnecting… Your moves so far are saved.
        </p>
      )}
    </div>
  );
}
