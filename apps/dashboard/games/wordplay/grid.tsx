import clsx from 'clsx';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PublicEvent } from '#engines/wordplay/events';
import { cellKey, cellsOf, type Cell } from '#engines/wordplay/levels/level';
import type { Entry, Star as StarOnBoard, View } from '#engines/wordplay/view';
import { Coin, Star } from './pieces';
import styles from './wordplay.module.css';

const LETTER_DELAY_MS = 55;

export interface GridProps {
  view: Pick<View, 'grid' | 'entries' | 'coinCells' | 'dailyCoin' | 'stars'>;
  /** Cells that these events showed pop in, one after another. */
  events: readonly PublicEvent[];
  /** A found word to draw the eye to. */
  markedWord?: string | null;
  /** Also marks the cells of `events`. */
  markEvents?: boolean;
  still?: boolean;
  /** Turns the hidden cells into buttons. */
  onPick?: (cell: Cell) => void;
}

function keysOf({ row, col, direction, length }: Omit<Entry, 'word'>): string[] {
  return cellsOf({ word: '.'.repeat(length), row, col, direction }).map(cellKey);
}

function shownBy(event: PublicEvent): string[] {
  if (event.type === 'WordFound') return keysOf({ ...event, length: event.word.length });
  return event.type === 'CellRevealed' ? [cellKey(event)] : [];
}

/** The crossword, as large as fits in its parent, which must have a size of its own. */
export function Grid({ view, events, markedWord, markEvents, still, onPick }: GridProps): ReactNode {
  const rows = view.grid.length;
  const cols = view.grid[0]?.length ?? 0;
  const fresh = events.flatMap(shownBy);
  const solved = new Set(view.entries.filter(({ word }) => word).flatMap(keysOf));
  const marked = new Set([
    ...view.entries.filter(({ word }) => word && word === markedWord).flatMap(keysOf),
    ...(markEvents ? fresh : []),
  ]);
  const coins = new Set([...view.coinCells, ...(view.dailyCoin ? [view.dailyCoin] : [])].map(cellKey));
  const stars = new Map(view.stars.map((star) => [cellKey(star), star.state]));

  return (
    <div className="grid size-full place-items-center select-none [container-type:size]">
      <div
        role="group"
        aria-label="Crossword"
        className="grid font-extrabold"
        style={{
          fontSize: `min(${100 / cols}cqw, ${100 / rows}cqh, 5.25rem)`,
          gridTemplate: `repeat(${rows}, 1em) / repeat(${cols}, 1em)`,
        }}
      >
        {view.grid.flatMap((line, row) =>
          Array.from(line, (letter, col) => {
            if (letter === ' ') return null;
            const key = cellKey({ row, col });
            const hidden = letter === '.';
            const star = stars.get(key);
            const order = still ? -1 : fresh.indexOf(key);
            return (
              <div
                key={key}
                data-cell={key}
                className={clsx(
                  'relative m-[0.04em] rounded-[0.14em] bg-white/88 shadow-[0_0.03em_0.06em_rgb(0_0_0/0.3)]',
                  marked.has(key) && 'outline-[0.05em] outline-marker',
                )}
                style={{ gridArea: `${row + 1} / ${col + 1}` }}
              >
                {hidden && coins.has(key) && <Coin className="absolute inset-[16%]" />}
                {!hidden && (
                  <Letter key={`${solved.has(key)}`} letter={letter} solved={solved.has(key)} order={order} />
                )}
                {star && <CellStar state={star} beside={!hidden} still={still} />}
                {hidden && onPick && (
                  <button
                    type="button"
                    aria-label={`Reveal row ${row + 1}, column ${col + 1}${star ? ', which has a star' : ''}`}
                    onClick={() => onPick({ row, col })}
                    className="absolute inset-0 rounded-[inherit] ring-2 ring-marker hover:bg-marker/60"
                  />
                )}
              </div>
            );
          }),
        )}
        {!still && <SpokenGrid view={view} />}
      </div>
    </div>
  );
}

function Letter({ letter, solved, order }: { letter: string; solved: boolean; order: number }): ReactNode {
  return (
    <span
      aria-hidden
      className={clsx(
        'absolute inset-0 grid place-items-center rounded-[inherit]',
        solved ? 'bg-(--tile) text-white shadow-[inset_0_0_0_0.035em_rgb(255_255_255/0.85)]' : 'text-(--tile)',
        order >= 0 && styles.pop,
      )}
      style={{ animationDelay: `${Math.max(0, order) * LETTER_DELAY_MS}ms` }}
    >
      <span className="text-[0.58em] leading-none">{letter}</span>
    </span>
  );
}

function CellStar({
  state,
  beside,
  still,
}: {
  state: StarOnBoard['state'];
  beside: boolean;
  still?: boolean;
}): ReactNode {
  if (state === 'collected') return null;
  const corner = 'absolute -top-[14%] -right-[14%] z-10 size-[50%]';
  if (state === 'lost') {
    return (
      <span data-star={state} title="Star lost" className={clsx(corner, 'rounded-full bg-[#33313f] ring-1 ring-white')}>
        <Star empty className="absolute inset-[8%] opacity-50!" />
        <X strokeWidth={3.5} className="absolute inset-[18%] size-[64%] text-[#ff9d94]" />
      </span>
    );
  }
  return (
    <span
      data-star={state}
      className={clsx(
        'flex drop-shadow-[0_1px_1px_rgb(90_50_0/0.8)]',
        beside ? corner : 'absolute inset-[15%]',
        !still && styles.pulse,
      )}
    >
      <Star className="size-full" />
    </span>
  );
}

function SpokenGrid({ view }: Pick<GridProps, 'view'>): ReactNode {
  const letterAt = (key: string): string => {
    const [row = 0, col = 0] = key.split(',').map(Number);
    return view.grid[row]?.[col] ?? '';
  };
  const extras = (keys: string[]): string[] => [
    ...view.stars.filter((star) => keys.includes(cellKey(star))).map(({ state }) => `star ${state}`),
    ...(view.coinCells.some((cell) => keys.includes(cellKey(cell))) ? ['the coin word'] : []),
    ...(view.dailyCoin && keys.includes(cellKey(view.dailyCoin)) ? ['has the coin'] : []),
  ];
  return (
    <ul className="sr-only">
      {view.entries.map((entry, index) => {
        const keys = keysOf(entry);
        const letters = entry.word ?? keys.map(letterAt).join(' ').replaceAll('.', 'blank');
        const place = `${entry.length} letters ${entry.direction} from row ${entry.row + 1}, column ${entry.col + 1}`;
        return <li key={index}>{[`${place}: ${letters}`, ...extras(keys)].join(', ')}</li>;
      })}
    </ul>
  );
}
