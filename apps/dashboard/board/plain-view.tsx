import clsx from 'clsx';
import type { ReactNode } from 'react';
import { isRecord } from '#game/file-fields';
import { describeValue } from '#game/kit/words';
import { sentenceCase } from '@/ui/format';
import { asGrid, gridsIn, isCell, isSizeOf } from './grid';
import { GridView, PointingContext } from './grid-view';

function List({ items }: { items: readonly unknown[] }): ReactNode {
  if (items.length === 0) return <span className="text-muted">None</span>;
  // Moves name such piles by number, and a row for each keeps them in place as they grow.
  if (items.every((item) => Array.isArray(item))) {
    return (
      <ol className="flex flex-col gap-1.5">
        {items.map((item, index) => (
          <li key={index} className="flex min-h-8.5 items-center gap-3">
            <span className="min-w-4 text-xs text-muted tabular-nums">{index}</span>
            <List items={item} />
          </li>
        ))}
      </ol>
    );
  }
  return (
    <ol className="flex flex-wrap gap-1.5">
      {items.map((item, index) => (
        <li
          key={index}
          className={clsx(
            'max-w-full rounded-lg border border-line-strong',
            isCell(item) ? 'min-w-9 bg-page px-2 py-1 text-center' : 'p-2',
          )}
        >
          {item === null ? <span className="text-muted">–</span> : <Value value={item} />}
        </li>
      ))}
    </ol>
  );
}

function Fields({ fields }: { fields: Record<string, unknown> }): ReactNode {
  const grids = gridsIn(fields);
  const shown = Object.entries(fields).filter((field) => ![...grids.values()].some((grid) => isSizeOf(grid, ...field)));
  return (
    <dl className="flex flex-wrap gap-x-6 gap-y-3">
      {shown.map(([name, value]) => {
        const grid = grids.get(name);
        return (
          <div key={name} className={clsx('min-w-0', (grid || !isCell(value)) && 'basis-full')}>
            <dt className={grid && grids.size === 1 ? 'sr-only' : 'eyebrow mb-1'}>{sentenceCase(name)}</dt>
            <dd>{grid ? <GridView {...grid} /> : <Part value={value} />}</dd>
          </div>
        );
      })}
    </dl>
  );
}

/** A grid deeper in the view is not the one that moves name. */
function Part({ value }: { value: unknown }): ReactNode {
  return (
    <PointingContext value={null}>
      <Value value={value} />
    </PointingContext>
  );
}

function Value({ value }: { value: unknown }): ReactNode {
  if (Array.isArray(value)) return <List items={value} />;
  if (isRecord(value)) return <Fields fields={value} />;
  const text = describeValue(value);
  return (
    <bdi className="font-semibold wrap-anywhere tabular-nums">
      {typeof value === 'string' ? text : text.replace(/^./, (first) => first.toUpperCase())}
    </bdi>
  );
}

/** Any view, for a game that has no board. */
export function PlainView({ view }: { view: unknown }): ReactNode {
  const grid = asGrid(view, 'board');
  return (
    <div role="group" aria-label="The position" className="card p-4">
      {grid ? <GridView {...grid} /> : <Value value={view} />}
    </div>
  );
}
