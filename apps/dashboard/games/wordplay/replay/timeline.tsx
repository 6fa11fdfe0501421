import clsx from 'clsx';
import { Check, Lightbulb, Plus, Star, StarOff, X, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { WordPlayStep } from '#engines/wordplay/analysis';
import { HINTS, type Hint } from '#engines/wordplay/rules';
import { Card } from '@/ui/card';
import { formatDuration, plural } from '@/ui/format';

interface Lane {
  readonly name: string;
  readonly Icon: LucideIcon;
  readonly tone: string;
  readonly holds: (step: WordPlayStep) => boolean;
  /** Left out when nothing is on it. */
  readonly optional?: boolean;
}

const LANES: readonly Lane[] = [
  { name: 'Finds', Icon: Check, tone: 'bg-good', holds: ({ kind }) => kind === 'word' },
  { name: 'Bonus words', Icon: Plus, tone: 'bg-info', holds: ({ kind }) => kind === 'bonusWord' },
  { name: 'Misses', Icon: X, tone: 'bg-bad', holds: ({ kind }) => kind === 'miss' },
  { name: 'Hints', Icon: Lightbulb, tone: 'bg-warn', holds: ({ kind }) => HINTS.includes(kind as Hint) },
  { name: 'Stars', Icon: Star, tone: 'bg-warn', holds: (step) => step.starsCollected > 0, optional: true },
  { name: 'Stars lost', Icon: StarOff, tone: 'bg-bad', holds: (step) => step.starsLost > 0, optional: true },
];
const STALL = 'bg-[repeating-linear-gradient(135deg,var(--color-line-strong)_0_1.5px,transparent_0_6px)]';

interface TimelineProps {
  steps: readonly WordPlayStep[];
  seq: number;
  seek: (seq: number) => void;
}

export function Timeline({ steps, seq, seek }: TimelineProps): ReactNode {
  const total = Math.max(1, steps.at(-1)?.elapsedMs ?? 0);
  const share = (ms: number): string => `${(100 * ms) / total}%`;
  const lanes = LANES.filter(({ optional, holds }) => !optional || steps.some(holds));
  const stalls = steps.filter(({ stall }) => stall);
  return (
    <Card title="Timeline" description="Pick a mark to see that moment on the board.">
      <div className="flex gap-4 pr-3 text-xs text-muted">
        <div aria-hidden className="shrink-0">
          {lanes.map(({ name }) => (
            <p key={name} className="h-9 leading-9 font-medium">
              {name}
            </p>
          ))}
        </div>
        <div className="min-w-0 flex-1">
          <div className="relative isolate">
            {stalls.map(({ seq: at, elapsedMs, thinkMs }) => (
              <span
                key={at}
                title={`A stall of ${formatDuration(thinkMs)}`}
                className={clsx('absolute inset-y-0 border-x', STALL)}
                style={{ left: share(elapsedMs - thinkMs), width: share(thinkMs) }}
              />
            ))}
            <span
              className="absolute inset-y-0 -ml-px w-0.5 bg-accent"
              style={{ left: share(steps[seq]?.elapsedMs ?? 0) }}
            />
            {lanes.map(({ name, Icon, tone, holds }) => (
              <div key={name} role="group" aria-label={name} className="pointer-events-none relative h-9 border-b">
                {steps.filter(holds).map((step) => {
                  const label = `${step.word ?? step.kind}, at ${formatDuration(step.elapsedMs)}`;
                  return (
                    <button
                      key={step.seq}
                      type="button"
                      title={label}
                      aria-label={label}
                      aria-current={step.seq === seq}
                      onClick={() => seek(step.seq)}
                      className={clsx(
                        'pointer-events-auto absolute top-1.5 -ml-3 grid size-6 place-items-center rounded-full border-2 border-surface text-surface hover:z-20 hover:scale-115',
                        step.seq === seq && 'z-10 ring-2 ring-ink',
                        tone,
                      )}
                      style={{ left: share(step.elapsedMs) }}
                    >
                      <Icon strokeWidth={3} className="size-3" />
                    </button>
                  );
                })}
              </div>
            ))}
          </div>
          <p className="mt-1 flex justify-between tabular-nums">
            <span>0 s</span>
            <span className="font-medium">Time played</span>
            <span>{formatDuration(total)}</span>
          </p>
        </div>
      </div>
      <p className="mt-3 flex items-center gap-1.5 text-xs text-muted">
        <span className={clsx('h-3 w-5 border-x', STALL)} />
        {plural(stalls.length, 'stall')}, where a long pause came before a move
        <span className="ml-auto shrink-0">{plural(steps.length - 1, 'move')}</span>
      </p>
    </Card>
  );
}
