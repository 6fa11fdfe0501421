import { pipeline } from 'node:stream';
import { StreamableFile } from '@nestjs/common';
import { stringify as stringifier, type Options } from 'csv-stringify';
import { stringify } from 'csv-stringify/sync';
import type { FastifyReply } from 'fastify';
import type { AnalyticsFilter, Basis, Chart, Figure } from '#protocol/figures';

interface TableQuery extends Partial<AnalyticsFilter> {
  readonly format: 'json' | 'csv';
  readonly target?: number;
  readonly level?: string;
}

type Cell = string | number | boolean | null | undefined;

/** These follow the columns that every table ends with, so that a reader who counts columns still finds those. */
const LAST_COLUMNS = [
  'rulesVersion',
  'playedValue',
  'playedN',
  'predictedFrom',
  'predictedTo',
  'predictedOnVersion',
  'author',
];

const FOR_SPREADSHEETS: Options = {
  header: true,
  // Without the mark, Excel reads the file in a local code page.
  bom: true,
  record_delimiter: 'windows',
  quoted_match: /[\r\n;\t]/,
  escape_formulas: true,
  cast: { boolean: String },
};
const CSV_TYPE = 'text/csv; charset=utf-8';

/** For more rows than fit in memory. A column may be a path, such as `actor.name`. */
export function csvDownload(name: string, columns: string[], rows: AsyncIterable<object>): StreamableFile {
  // The stream itself carries a failure to the client.
  const csv = pipeline(rows, stringifier({ ...FOR_SPREADSHEETS, columns }), () => undefined);
  return new StreamableFile(csv, { type: CSV_TYPE, disposition: `attachment; filename="${name}.csv"` });
}

function toCsv(rows: readonly object[], shared: Readonly<Record<string, Cell>>): string {
  const columns = [...new Set([...rows.flatMap((row) => Object.keys(row)), ...Object.keys(shared)])].sort(
    (one, other) => LAST_COLUMNS.indexOf(one) - LAST_COLUMNS.indexOf(other),
  );
  return stringify(
    rows.map((row) => ({ ...shared, ...row })),
    { ...FOR_SPREADSHEETS, columns: columns.map((key) => ({ key })) },
  );
}

/** The answer as it is, or for `format=csv` its rows as a download, each with the filter that it was counted under. */
export function asTable<Answer extends Pick<Basis, 'asOf'> & Partial<Basis>>(
  { reply, query }: { reply: FastifyReply; query: TableQuery },
  name: string,
  answer: Answer,
  rows: readonly object[],
): Answer | string {
  const { format, from, to, rulesVersion, target, level } = query;
  if (format === 'json') return answer;
  const { population, asOf } = answer;
  const file = `${population ? `${name}-${population}` : name}.csv`.replace(/[^\w.-]/g, '_');
  void reply.type(CSV_TYPE).header('content-disposition', `attachment; filename="${file}"`);
  const asked = { ...(target !== undefined && { target }), ...(level !== undefined && { level }) };
  return toCsv(rows, population ? { population, asOf, from, to, rulesVersion, ...asked } : { asOf });
}

/** A row for each figure and each bar. */
export function measureRows(section: string, { figures, charts }: { figures: Figure[]; charts: Chart[] }): object[] {
  const bars = charts.flatMap(({ label: chart, unit, of, n, bars }) =>
    bars.map((bar) => ({ chart, unit, of, ...bar, n: bar.n ?? n, played: undefined })),
  );
  return [...figures.map((figure) => ({ chart: '', series: '', ...figure })), ...bars].map(
    ({ chart, label, series, value, unit, low, high, n, of, played }) => ({
      section,
      chart,
      label,
      series,
      value,
      unit,
      low,
      high,
      n,
      of,
      ...(played && { rulesVersion: 'all, re-scored', playedValue: played.value, playedN: played.n }),
    }),
  );
}
