import { listLevels } from '#protocol/catalog';
import { useApi } from '@/data/api';
import { useScope } from '@/reports/scope';

const MOST_LISTED = 5000;

export function useLevelsInPlay(enabled: boolean): { level: string; title: string }[] | undefined {
  const { data } = useApi(
    listLevels,
    { params: { game: useScope().game }, query: { limit: MOST_LISTED } },
    { enabled },
  );
  const outlines = data?.items as { id: string | number; title?: string }[] | undefined;
  return outlines?.map(({ id, title }) => ({ level: String(id), title: title ?? String(id) }));
}
