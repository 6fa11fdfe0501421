import type { RequestOf, Route } from '#protocol/route';
import { download } from '@/browser/files';
import { client } from './client';

const BYTE_ORDER_MARK = '\uFEFF';

/** Saves a route's answer as `name`.csv. */
export async function downloadCsv<R extends Route>(name: string, route: R, request: RequestOf<R>): Promise<void> {
  const asCsv: object = { ...request, query: { ...request.query, format: 'csv' } };
  const text = await client.text<Route>(route, asCsv);
  // Reading a response as text drops the mark by which a spreadsheet knows UTF-8.
  download(`${name}.csv`, BYTE_ORDER_MARK + text, 'text/csv');
}
