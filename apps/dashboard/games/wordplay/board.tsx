import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { PublicEvent } from '#engines/wordplay/events';
import type { BoardProps } from '@/game-ui/contract';
import { formatNumber } from '@/ui/format';
import { Grid, type GridProps } from './grid';
import { Coin, Slots, starsIn, subtitleOf, titleOf } from './pieces';
import { lookOf, Scene } from './scene';
import { verdictOf, VerdictPill } from './verdict';

type Props = BoardProps<'wordplay'> & {
  /** In play, the board fills its parent, which draws the scene and the wheel. */
  play?: Pick<GridProps, 'markedWord' | 'onPick'>;
};

export function Board({ view, events, thumbnail, play }: Props): ReactNode {
  const grid = <Grid view={view} events={events} still={thumbnail} markEvents={!play && !thumbnail} {...play} />;
  if (play) return grid;
  return (
    <Scene look={lookOf(view)} className={clsx('relative aspect-square', thumbnail ? 'rounded-lg' : 'rounded-card')}>
      <div className="absolute inset-[5%] flex flex-col gap-2">
        <div className="min-h-0 flex-1">{grid}</div>
        {!thumbnail && <Caption letters={view.letters} events={events} />}
      </div>
    </Scene>
  );
}

/** What a watcher needs in place of the wheel: its letters, and the word just tried. */
function Caption({ letters, events }: { letters: string; events: readonly PublicEvent[] }): ReactNode {
  const verdict = verdictOf(events);
  return (
    <>
      <div className="flex h-9 shrink-0 items-center justify-center">{verdict && <VerdictPill {...verdict} />}</div>
      <p role="img" aria-label={`The wheel: ${[...letters].join(' ')}`} className="flex justify-center gap-1.5">
        {Array.from(letters, (letter, index) => (
          <span
            key={index}
            className="grid size-8 narrow:size-7 place-items-center rounded-full bg-white font-bold text-[#1f2340]"
          >
            {letter}
          </span>
        ))}
      </p>
    </>
  );
}

export function Scoreboard({ view }: BoardProps<'wordplay'>): ReactNode {
  return (
    <div className="card flex items-center gap-2.5 px-3 py-2.5 text-sm sm:gap-4 sm:px-4">
      <p className="min-w-0 flex-1">
        <span className="block font-semibold">{titleOf(view)}</span>
        <span className="block truncate text-muted">{subtitleOf(view)}</span>
      </p>
      {view.mode === 'bonus' && <Slots stars={starsIn(view, 'collected')} />}
      <p className="shrink-0 text-right tabular-nums">
        <span className="block font-semibold">
          {view.found.length} of {view.entries.length} words
        </span>
        <span className="flex items-center justify-end gap-1 text-muted">
          <Coin className="size-3.5" />
          {formatNumber(view.coinsEarned)} earned
        </span>
      </p>
    </div>
  );
}
