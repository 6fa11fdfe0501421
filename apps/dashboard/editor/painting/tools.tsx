import { Minus, Plus } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import type { Grid, Painting } from '#game/painting';
import { useKeys } from '@/browser/keys';
import type { EditorPart } from '@/game-ui/editor-part';
import { IconButton } from '@/ui/button';
import { Kbd } from '@/ui/inline';
import { sizeOf, type Size } from './grids';

const BRUSH_KEYS = [...'1234567890'];
const ANY_SIDES = { min: 1, max: 40 };

interface BrushesProps extends Pick<EditorPart, 'Swatch'> {
  painting: Painting;
  brush: string;
  onPick: (brush: string) => void;
}

export function Brushes({ painting, Swatch, brush, onPick }: BrushesProps): ReactNode {
  const ids = Object.keys(painting.brushes);
  useKeys(({ key }) => {
    const picked = ids[BRUSH_KEYS.indexOf(key)];
    if (picked !== undefined) onPick(picked);
    return picked !== undefined;
  });
  return (
    <div role="group" aria-label="Brushes" className="flex flex-wrap gap-1.5">
      {ids.map((id, index) => (
        <button
          key={id}
          type="button"
          aria-pressed={id === brush}
          aria-keyshortcuts={BRUSH_KEYS[index]}
          title={painting.brushes[id]}
          onClick={() => onPick(id)}
          className="flex h-10 items-center gap-1.5 rounded-control border border-line-strong px-2 text-sm font-medium hover:bg-sunken aria-pressed:border-accent aria-pressed:bg-accent-soft aria-pressed:ring-2 aria-pressed:ring-accent"
        >
          {Swatch && (
            <span aria-hidden className="flex">
              <Swatch brush={id} />
            </span>
          )}
          <span className={Swatch && 'sr-only'}>{painting.brushes[id]}</span>
          {BRUSH_KEYS[index] && (
            <span aria-hidden className="pointer-coarse:hidden">
              <Kbd>{BRUSH_KEYS[index]}</Kbd>
            </span>
          )}
        </button>
      ))}
    </div>
  );
}

interface ResizerProps extends Pick<EditorPart, 'sides'> {
  grid: Grid;
  onResize: (size: Size) => void;
}

export function Resizer({ grid, sides = ANY_SIDES, onResize }: ResizerProps): ReactNode {
  const [id, size] = [useId(), sizeOf(grid)];
  return (
    <div className="flex flex-wrap justify-center gap-x-5 gap-y-2">
      {(['width', 'height'] as const).map((side) => {
        const line = side === 'width' ? 'column' : 'row';
        return (
          <div key={side} role="group" aria-labelledby={id + side} className="flex items-center gap-1.5 text-sm">
            <IconButton
              size="sm"
              variant="secondary"
              icon={Minus}
              label={`Remove a ${line}`}
              disabled={size[side] <= sides.min}
              onClick={() => onResize({ ...size, [side]: size[side] - 1 })}
            />
            <span id={id + side} className="min-w-14 text-center tabular-nums">
              {size[side]} {side === 'width' ? 'wide' : 'high'}
            </span>
            <IconButton
              size="sm"
              variant="secondary"
              icon={Plus}
              label={`Add a ${line}`}
              disabled={size[side] >= sides.max}
              onClick={() => onResize({ ...size, [side]: size[side] + 1 })}
            />
          </div>
        );
      })}
    </div>
  );
}
