import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, Pause, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { useKeys } from '@/browser/keys';
import { IconButton } from '@/ui/button';
import { Options } from '@/ui/field';
import { nameStep, type Count } from './moves';
import { SPEEDS, type Playhead } from './playhead';

export function Controls({ playhead, counts }: { playhead: Playhead; counts: readonly Count[] }): ReactNode {
  const { seq, last, playing, speed, seek, toggle, setSpeed } = playhead;
  const [count, total] = [counts[seq] as Count, counts[last]?.number ?? 0];
  // A line that was taken back may be longer than the one that stood.
  const within = count.number <= total;
  useKeys(({ key }) => {
    const to = { ArrowLeft: seq - 1, ArrowRight: seq + 1, Home: 0, End: last }[key];
    if (to !== undefined) seek(to);
    if (key === ' ') toggle();
    return to !== undefined || key === ' ';
  });

  return (
    <div role="group" aria-label="Replay controls" className="card px-3 py-2">
      <input
        type="range"
        aria-label="Move"
        aria-valuetext={within && count.number > 0 ? `${nameStep(count)} of ${total}` : nameStep(count)}
        max={last}
        value={seq}
        onChange={({ target }) => seek(target.valueAsNumber)}
        className="block h-6 w-full cursor-pointer"
      />
      <div className="grid grid-cols-[1fr_auto_1fr] items-center gap-x-1">
        <p className="text-sm text-muted tabular-nums">
          <span className="font-semibold text-ink">{count.number}</span>
          {within && ` / ${total}`}
        </p>
        <div className="flex narrow:*:w-8 sm:gap-1">
          <IconButton icon={ChevronFirst} label="First move" aria-keyshortcuts="Home" onClick={() => seek(0)} />
          <IconButton
            icon={ChevronLeft}
            label="Previous move"
            aria-keyshortcuts="ArrowLeft"
            onClick={() => seek(seq - 1)}
          />
          <IconButton
            icon={playing ? Pause : Play}
            label={playing ? 'Pause' : 'Play'}
            aria-keyshortcuts="Space"
            variant="primary"
            disabled={last === 0}
            onClick={toggle}
          />
          <IconButton
            icon={ChevronRight}
            label="Next move"
            aria-keyshortcuts="ArrowRight"
            onClick={() => seek(seq + 1)}
          />
          <IconButton icon={ChevronLast} label="Last move" aria-keyshortcuts="End" onClick={() => seek(last)} />
        </div>
        <select
          aria-label="Speed"
          value={speed}
          onChange={({ target }) => setSpeed(Number(target.value))}
          className="h-8 justify-self-end rounded-control bg-surface pl-1 text-sm font-medium"
        >
          <Options options={SPEEDS.map((value) => ({ value, label: `${value}×` }))} />
        </select>
      </div>
    </div>
  );
}
