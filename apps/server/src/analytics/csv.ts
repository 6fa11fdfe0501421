import { stringify } from 'csv-stringify/sync';
import type { FastifyReply } from 'fastify';
import type { Basis, Chart, Figure } from '#protocol/figures';

type Cell = string | number | boolean | null | undefined;

function toCsv(rows: readonly object[], shared: Readonly<Record<string, Cell>>): string {
  const columns = [...new Set([...rows.flatMap((row) => Object.keys(row)), ...Object.keys(shared)])];
  return stringify(
    rows.map((row) => ({ ...row, ...shared })),
    {
      columns: columns.map((key) => ({ key })),
      header: true,
      // Without the mark, Excel reads the file in a local code page.
      bom: true,
      record_delimiter: 'windows',
      quoted_match: /[\r\n;\t]/,
      escape_formulas: true,
      cast: { boolean: String },
    },
  );
}

/** The answer as it is, or for `format=csv` its rows as a download, each with whose play it counts and as of when. */
export function asTable<Answer extends Pick<Basis, 'asOf'> & Partial<Basis>>(
  reply: FastifyReply,
  format: 'json' | 'csv',
  name: string,
  answer: Answer,
  rows: readonly object[],
): Answer | string {
  if (format === 'json') return answer;
  const { population, asOf } = answer;
  const file = `${population ? `${name}-${population}` : name}.csv`.replace(/[^\w.-]/g, '_');
  void reply.type('text/csv; charset=utf-8').header('content-disposition', `attachment; filename="${file}"`);
  return toCsv(rows, population ? { population, asOf } : { asOf });
}

/** A row for each figure and each bar. */
export function measureRows(section: string, { figures, charts }: { figures: Figure[]; charts: Chart[] }): object[] {
  const bars = charts.flatMap(({ label: chart, unit, of, n, bars }) =>
    bars.map((bar) => ({ chart, unit, of, ...bar, n: bar.n ?? n })),
  );
  return [...figures.map((figure) => ({ chart: '', series: '', ...figure })), ...bars].map(
    ({ chart, label, series, value, unit, low, high, n, of }) => ({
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
    }),
  );
}
