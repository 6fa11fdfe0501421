import { getServer } from '#protocol/server';
import { useNow } from '@/ui/time';
import { useApi } from './api';

/** Either clock may be set while a page is open. */
const COMPARE_EVERY_MS = 10_000;

/** The server's time in epoch milliseconds, renewed this often. Deadlines are its, and a browser's clock may be off. */
export function useServerNow(everyMs: number): number {
  const { data, dataUpdatedAt } = useApi(
    getServer,
    {},
    { staleTime: COMPARE_EVERY_MS, refetchInterval: COMPARE_EVERY_MS },
  );
  return useNow(everyMs) + (data ? Date.parse(data.now) - dataUpdatedAt : 0);
}
