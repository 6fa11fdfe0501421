import clsx from 'clsx';
import { Pencil, PencilRuler } from 'lucide-react';
import { useMemo, useState, type ReactNode, type Ref } from 'react';
import type { Draft } from '#game/editing';
import { painted, type GridCell, type Painting } from '#game/painting';
import type { DraftProps, EditorPart, TriedMove } from '@/game-ui/editor-part';
import { Button } from '@/ui/button';
import { Kbd } from '@/ui/inline';
import { EmptyState } from '@/ui/states';
import { toast } from '@/ui/toast';
import type { Answers } from '../answers/examination';
import { Cells } from '../painting/cells';
import { drawingOf, emptyBrush, resized, type Size } from '../painting/grids';
import { Brushes, Resizer } from '../painting/tools';

interface EaselProps extends DraftProps {
  ref: Ref<HTMLElement>;
  part: EditorPart;
  answers: Answers;
  /** Takes the place of the drawing until `onDraw`. */
  tried: TriedMove | undefined;
  onDraw: () => void;
}

/** The board of a level that is not painted, which only the server can set up. */
export function Preview({
  ref,
  part: { Canvas },
  answers: { current, latest },
  tried,
}: Omit<EaselProps, keyof DraftProps | 'onDraw'>): ReactNode {
  const view = latest?.view ?? null;
  return (
    <section ref={ref} aria-label="Board" className="card scroll-mt-32 p-4">
      {view === null ? (
        <EmptyState icon={PencilRuler} title="Nothing to draw yet">
          The board appears once the level is complete and checked.
        </EmptyState>
      ) : (
        <div className={clsx('transition-opacity', !current && 'opacity-50 delay-300')}>
          <Canvas view={view} tried={tried} />
        </div>
      )}
    </section>
  );
}

/** The board, with the tools that paint it. */
export function Easel({ painting, ...props }: EaselProps & { painting: Painting }): ReactNode {
  const { ref, part, draft, edit, tried, onDraw } = props;
  const [brush, setBrush] = useState(() => Object.keys(painting.brushes)[1] ?? emptyBrush(painting));
  const drawing = useMemo(() => drawingOf(painting, draft), [painting, draft]);
  if (!drawing) return <Preview {...props} />;
  const { grid, view } = drawing;

  // A game's own `painting` may throw.
  const change = (changes: (latest: Draft) => Draft, stroke?: string): void => {
    try {
      edit(changes, stroke);
    } catch (error) {
      toast.error(error);
    }
  };
  const paint = (held: string, cells: readonly GridCell[], stroke?: string): void =>
    change((latest) => {
      const after = cells.reduce<object>((level, cell) => painted(painting, level, held, cell), latest);
      // A stroke that leaves every cell as it was is no edit, however `fromGrid` writes the level.
      return JSON.stringify(painting.toGrid(after)) === JSON.stringify(painting.toGrid(latest)) ? {} : { ...after };
    }, stroke);
  const resize = (size: Size): void =>
    change(() => ({ ...painting.fromGrid(resized(grid, size, emptyBrush(painting))) }));
  const pick = (picked: string): void => {
    setBrush(picked);
    onDraw();
  };

  return (
    <section ref={ref} aria-label="Board" className="card flex scroll-mt-32 flex-col gap-3 p-3 sm:p-4">
      <Brushes painting={painting} Swatch={part.Swatch} brush={brush} onPick={pick} />
      <part.Canvas
        view={view}
        tried={tried}
        cover={!tried && <Cells {...{ painting, grid, brush }} onPaint={paint} />}
      />
      {tried ? (
        <Button size="sm" icon={Pencil} className="self-center" onClick={onDraw}>
          Back to drawing
        </Button>
      ) : (
        <Resizer grid={grid} sides={part.sides} onResize={resize} />
      )}
      <p className="text-center text-xs text-muted pointer-coarse:hidden">
        Drag to paint, and right-click to erase. Arrows move, <Kbd>Space</Kbd> paints, <Kbd>Delete</Kbd> erases.
      </p>
    </section>
  );
}
