import { z } from 'zod';
import { SECONDARIES, type Secondary } from '#engines/collapse/board';
import type { Figure, Section } from '#protocol/figures';
import type { CounterTables } from '../../analytics/counters/counters';
import { sumOf } from '../../analytics/counters/distribution';
import { readSamplesByLevel } from '../../analytics/counters/sample';
import { selectRange } from '../../analytics/counters/slice';
import { slice, type SliceScope } from '../../analytics/slice';
import type { CollapseContext } from './gates';

export const mergesSlice = slice(
  'merges',
  z.object({ color: z.enum(SECONDARIES), level: z.string().optional() }),
  (scope: SliceScope<CounterTables>, { color, level }) =>
    selectRange(scope, { counter: color, min: 1 }).$if(level !== undefined, (all) =>
      all.where('level', '=', level ?? ''),
    ),
);

/** The declared counters of merges, on the levels that allow any. */
export async function mergesSection(context: CollapseContext): Promise<Section> {
  const samples = await readSamplesByLevel(context);
  const levels = context.levels.filter(({ content }) => content.board.merging).map(({ level }) => level);
  const sum = (count: (level: string) => number): number => levels.reduce((all, level) => all + count(level), 0);
  const merges = (level: string, color: Secondary): number =>
    sumOf(samples.get(level)?.series(color).counts ?? new Map());
  const named = (color: Secondary): string => color.charAt(0).toUpperCase() + color.slice(1);
  const measured = { unit: 'count', of: 'attempts', n: sum((level) => samples.get(level)?.matches ?? 0) } as const;
  const figures = SECONDARIES.map((color): Figure => {
    const value = sum((level) => merges(level, color));
    return {
      key: `merges:${color}`,
      label: `${named(color)} merges`,
      ...measured,
      value,
      slice: mergesSlice.of({ color }),
    };
  });
  const bars = levels.flatMap((level) =>
    SECONDARIES.map((color) => {
      return {
        label: level,
        series: named(color),
        value: merges(level, color),
        slice: mergesSlice.of({ color, level }),
      };
    }),
  );
  const axes = { xLabel: 'Level', yLabel: 'Merges', layout: 'stacked' } as const;
  const chart = { key: 'merges', label: 'Merges by colour', ...measured, ...axes, bars };
  return { key: 'merges', title: 'Merges', description: 'Undone merges count too.', figures, charts: [chart] };
}
