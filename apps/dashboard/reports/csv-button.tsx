import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AnalyticsFilter } from '#protocol/figures';
import type { RequestOf, Route } from '#protocol/route';
import { download } from '@/browser/files';
import { ActionButton } from '@/data/action-button';
import { client } from '@/data/client';
import { useScope } from './scope';

const BYTE_ORDER_MARK = '\uFEFF';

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
  const save = async (): Promise<void> => {
    const asCsv: object = { ...request, query: { ...request.query, format: 'csv' } };
    const text = await client.text<Route>(route, asCsv);
    // Reading a response as text drops the mark by which a spreadsheet knows UTF-8.
    download(`${game}-${name}-${nameOf(filter)}.csv`, BYTE_ORDER_MARK + text, 'text/csv');
  };
  return (
    <ActionButton size="sm" icon={Download} action={save}>
      Export CSV
    </ActionButton>
  );
}
