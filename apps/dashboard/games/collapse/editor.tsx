import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { blockAt, MAX_SIDE, MIN_SIDE, type Board, type Color, type Move } from '#engines/collapse/board';
import { painting } from '#engines/collapse/painting';
import type { Painting } from '#game/painting';
import type { CanvasProps, DraftProps, EditorPart, TriedMove } from '@/game-ui/editor-part';
import { Button, IconButton } from '@/ui/button';
import { Input } from '@/ui/field';
import { Arrows } from './arrows';
import styles from './board.module.css';
import { Chip, LOOKS, Pieces } from './piece';
import { Tray } from './tray';

function describeMove({ move, before }: TriedMove): string {
  const { x, y, direction } = move as Move;
  return `Push the ${blockAt(before as Board, { x, y })?.color} at row ${y + 1}, column ${x + 1} ${direction}`;
}

function Canvas({ view, tried, cover }: CanvasProps): ReactNode {
  const board = (tried?.before ?? view) as Board;
  return (
    <Tray board={board} cover={cover} surroundings={24}>
      <Pieces blocks={board.blocks} />
      {tried && (
        <Arrows
          board={board}
          arrows={[{ ...(tried.move as Move), tone: tried.loses ? 'worse' : 'better', title: describeMove(tried) }]}
        />
      )}
    </Tray>
  );
}

function Swatch({ brush }: { brush: string }): ReactNode {
  if (brush in LOOKS) return <Chip color={brush as Color} />;
  const background = brush === 'wall' ? 'var(--wall)' : 'var(--floor)';
  return <span className={`${styles.board} size-6 rounded-md border border-line-strong`} style={{ background }} />;
}

function Fields({ draft, edit }: DraftProps): ReactNode {
  const { title, hints } = draft as { title: string; hints: string[] };
  return (
    <>
      <Input label="Title" value={title} onChange={({ target }) => edit({ title: target.value }, 'title')} />
      {hints.map((hint, index) => (
        <div key={index} className="flex items-end gap-1">
          <Input
            label={`Hint ${index + 1}`}
            className="flex-1"
            value={hint}
            onChange={({ target }) => edit({ hints: hints.with(index, target.value) }, `hint ${index}`)}
          />
          <IconButton
            icon={X}
            label={`Remove hint ${index + 1}`}
            onClick={() => edit({ hints: hints.toSpliced(index, 1) })}
          />
        </div>
      ))}
      <Button
        size="sm"
        icon={Plus}
        className="self-start"
        disabled={hints.includes('')}
        onClick={() => edit({ hints: [...hints, ''] })}
      >
        Add a hint
      </Button>
    </>
  );
}

export const editor: EditorPart = {
  identity: ['id', 'level'],
  Canvas,
  Fields,
  painting: painting as unknown as Painting,
  sides: { min: MIN_SIDE, max: MAX_SIDE },
  Swatch,
  blank: { grid: { width: 5, height: 5 }, blocks: [], walls: [] },
  describeMove,
};
