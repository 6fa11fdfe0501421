import type { Population } from '#game/game';
import type { Comparison, Measure } from '#protocol/figures';
import type { ResponseOf } from '#protocol/route';
import type { previewRules, RulesHistoryItem } from '#protocol/tuning';

function measureCells(name: string, { value, low, high, n }: Measure): object {
  return { [name]: value, [`${name}Low`]: low, [`${name}High`]: high, [`${name}N`]: n };
}

function figureCells({ label, unit, of, exact, before }: Comparison): object {
  return { label, unit, of, exact, ...measureCells('before', before) };
}

/** A row for each figure, then one for each total. */
export function previewRows({ figures, before, after, baseVersion }: ResponseOf<typeof previewRules>): object[] {
  const rows = [
    ...figures.map((figure) => ({
      section: 'Figures',
      ...figureCells(figure),
      ...measureCells('after', figure.after),
    })),
    ...Object.entries(before).map(([label, total]) => ({
      section: 'Totals',
      label,
      before: total,
      after: after[label],
    })),
  ];
  return rows.map((row) => ({ ...row, baseVersion }));
}

/** A row for each predicted figure of each version, and one for a version that has none. */
export function historyRows(items: readonly RulesHistoryItem[], observedOn: Population | undefined): object[] {
  return items.flatMap(({ version, publishedAt, note, changes, prediction, author }) => {
    const published = { version, publishedAt, note, changes: JSON.stringify(changes), author: author?.name };
    if (!prediction?.figures.length) return [published];
    return prediction.figures.map((figure) => ({
      ...published,
      ...figureCells(figure),
      ...measureCells('predicted', figure.after),
      ...measureCells('observed', figure.observed),
      predictedOn: prediction.population,
      observedOn: observedOn ?? prediction.population,
      predictedFrom: prediction.from,
      predictedTo: prediction.to,
      predictedOnVersion: prediction.rulesVersion,
    }));
  });
}
