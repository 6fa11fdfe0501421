import { getServer } from '#protocol/catalog';
import { useNow } from '@/ui/time';
import { useApi } from './api';

/** The server's time in epoch milliseconds, renewed this often. Deadlines are its, and a browser's clock may be off. */
export function useServerNow(everyMs: number): number {
  const { data, dataUpdatedAt } = useApi(getServer, {}, { staleTime: 60_000 });
  return useNow(everyMs) + (data ? Date.parse(data.now) - dataUpdatedAt : 0);
}
