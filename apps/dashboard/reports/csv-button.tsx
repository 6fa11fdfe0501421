import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AnalyticsFilter } from '#protocol/figures';
import type { RequestOf, Route } from '#protocol/route';
import { ActionButton } from '@/data/action-button';
import { downloadCsv } from '@/data/csv';
import { useScope } from './scope';

interface CsvButtonProps<R extends Route> {
  /** Goes into the file's name. */
  name: string;
  route: R;
  request: RequestOf<R>;
}

function nameOf({ population, from, to, rulesVersion, arms }: AnalyticsFilter): string {
  const period = [from && `from-${from.slice(0, 10)}`, to && `to-${to.slice(0, 10)}`];
  return [population, ...period, rulesVersion ? `v${rulesVersion}` : arms === 'all' && 'all-arms']
    .filter(Boolean)
    .join('-');
}

export function CsvButton<R extends Route>({ name, route, request }: CsvButtonProps<R>): ReactNode {
  const { game, filter } = useScope();
  const save = (): Promise<void> => downloadCsv(`${game}-${name}-${nameOf(filter)}`, route, request);
  return (
    <ActionButton size="sm" icon={Download} action={save}>
      Export CSV
    </ActionButton>
  );
}
