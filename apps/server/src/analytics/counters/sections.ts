import { share } from '#analytics/rates';
import type { CounterChart, CounterFigure, CounterSection } from '#game/counters';
import type { Game } from '#game/game';
import type { Bar, Chart, Figure, Section } from '#protocol/figures';
import type { PartBonuses } from '../part';
import type { CounterContext } from './counters';
import { countOf, histogram, meanOf } from './distribution';
import { readSample, type Sample } from './sample';
import { matchesWith } from './slice';

/** The sections that the game lays out, or else a mean and a histogram of each counter that is no bonus's. */
export async function counterBonuses(context: CounterContext): Promise<PartBonuses> {
  const declared = context.game.counterSections ?? defaultSections(context.game);
  if (declared.length === 0) return { sections: [] };
  const sample = await readSample(context);
  return { sections: declared.map((section) => sectionOf(sample, section)), sample: sample.size() };
}

function defaultSections({ counters = {}, scoring }: Game): CounterSection[] {
  const charted = [scoring?.total, ...Object.values(scoring?.bonuses ?? {}).map(({ paid }) => paid)];
  const rest = Object.entries(counters).filter(([name]) => !charted.includes(name));
  const figures = rest.map(([key, { label }]) => ({ key, label: `${label} per match`, mean: key }));
  const charts = rest.map(([key, { label }]) => ({ key, label, xLabel: label, histogram: [key] as const }));
  return rest.length > 0 ? [{ key: 'counters', title: 'Counters', figures, charts }] : [];
}

export function sectionOf(sample: Sample, { figures, charts, ...heading }: CounterSection): Section {
  return {
    ...heading,
    figures: figures.map((figure) => figureOf(sample, figure)),
    charts: charts.map((chart) => chartOf(sample, chart)),
  };
}

function figureOf(sample: Sample, figure: CounterFigure<string>): Figure {
  const { key, label, of = 'matches' } = figure;
  if ('mean' in figure) {
    const { counts, scale } = sample.series(figure.mean);
    return { key, label, unit: 'number', of, ...meanOf(counts, scale), slice: matchesWith(figure.mean) };
  }
  const { counts } = sample.series(figure.share);
  const some = countOf(counts, (value) => value > 0);
  return { key, label, unit: 'share', of, ...share(some, countOf(counts)), slice: matchesWith(figure.share, 1) };
}

function chartOf(sample: Sample, chart: CounterChart<string>): Chart {
  const { key, label, xLabel, of = 'matches' } = chart;
  if ('histogram' in chart) {
    const [first, ...others] = chart.histogram;
    const series = sample.series(first);
    const bars = histogram([series, ...others.map((name) => sample.series(name))], series.scale);
    return {
      key,
      label,
      unit: 'count',
      of,
      xLabel,
      yLabel: 'Matches',
      layout: 'columns',
      n: countOf(series.counts),
      bars,
    };
  }
  const { counts } = sample.series(chart.kinds);
  const n = countOf(counts);
  const bars = chart.names.map((name, kind): Bar => {
    const matches = counts.get(kind) ?? 0;
    return { label: name, ...share(matches, n), slice: matches > 0 ? matchesWith(chart.kinds, kind, kind) : undefined };
  });
  return { key, label, unit: 'share', of, xLabel, yLabel: 'Share of matches', layout: 'rows', n, bars };
}
