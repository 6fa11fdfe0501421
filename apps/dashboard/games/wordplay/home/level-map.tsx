import clsx from 'clsx';
import { Check, Lock } from 'lucide-react';
import { useMemo, useState, type CSSProperties, type ReactNode } from 'react';
import type { CareerView } from '#engines/wordplay/career-view';
import type { LevelOutline } from '#engines/wordplay/levels/support';
import { inRanges } from '#engines/wordplay/ranges';
import { Card } from '@/ui/card';
import { formatNumber, plural } from '@/ui/format';
import { LevelPager } from '@/ui/level-pager';
import { EmptyState } from '@/ui/states';
import { isOpen, packsOf, runsOf, solvedAmong, useOpenLevel } from '../levels';
import { lookOfGroup, tileColor } from '../scene';

/** The map shows one group at a time, and a studio's huge group a part at a time. */
const MOST_ON_A_PAGE = 160;

export function LevelMap({ career, levels }: { career: CareerView; levels: readonly LevelOutline[] }): ReactNode {
  const { open } = useOpenLevel();
  const pages = useMemo(
    () => runsOf(levels, (first, next, length) => first.group === next.group && length < MOST_ON_A_PAGE),
    [levels],
  );
  const [chosen, choose] = useState<number>();
  const reached = pages.findLastIndex(([first]) => first.number <= (career.nextLevel ?? career.highestLevel));
  const index = Math.min(chosen ?? Math.max(0, reached), pages.length - 1);
  const page = pages[index];
  if (!page) return <EmptyState title="No level is published yet">Import some with the command line.</EmptyState>;

  const playtests = career.allLevelsOpen ? ' As a designer, you can playtest any of them.' : '';
  return (
    <Card
      title="Levels"
      description={`${formatNumber(solvedAmong(career, levels))} of ${plural(levels.length, 'level')} solved.${playtests}`}
    >
      <LevelPager
        label="Group"
        className="mb-4 max-w-md"
        pages={pages.map((run) => `${run[0].group} · ${run[0].number}–${run.at(-1)?.number}`)}
        index={index}
        onChoose={choose}
      />
      <div
        className="grid grid-cols-[repeat(auto-fit,minmax(min(100%,16rem),1fr))] gap-3"
        style={{ '--tile': tileColor(lookOfGroup(page[0].group)) } as CSSProperties}
      >
        {packsOf(page).map((pack) => (
          <section key={pack[0].id} className="rounded-card border bg-page p-3">
            <div className="mb-2.5 flex items-baseline justify-between gap-2">
              <h3 className="truncate">{pack[0].pack}</h3>
              <span className="shrink-0 text-sm text-muted tabular-nums">
                {solvedAmong(career, pack)} of {pack.length}
              </span>
            </div>
            <div className="grid grid-cols-[repeat(auto-fill,minmax(3rem,1fr))] gap-2">
              {pack.map(({ number }) => (
                <LevelTile key={number} number={number} career={career} onOpen={() => open(number)} />
              ))}
            </div>
          </section>
        ))}
      </div>
    </Card>
  );
}

function LevelTile({ number, career, onOpen }: { number: number; career: CareerView; onOpen: () => void }): ReactNode {
  const solved = inRanges(career.solved, number);
  const locked = !isOpen(career, number);
  const board = career.openBoards.find(({ mode, level, found }) => mode === 'regular' && level === number && found > 0);
  const state = locked ? 'locked' : board ? `${board.found}/${board.words} words` : solved ? 'solved' : 'open';
  return (
    <button
      type="button"
      aria-label={`Level ${number}, ${state}`}
      disabled={locked}
      onClick={onOpen}
      className={clsx(
        'flex h-13 flex-col items-center justify-center rounded-control leading-tight font-bold tabular-nums transition enabled:hover:scale-105',
        number > 99_999 && 'text-xs',
        locked ? 'bg-sunken text-muted' : solved ? 'bg-(--tile) text-white' : 'border border-line-strong bg-surface',
        number === career.nextLevel && 'ring-3 ring-gold',
      )}
    >
      {number}
      {locked && <Lock className="size-3" />}
      {board ? (
        <span className="text-xs font-medium">{`${board.found}/${board.words}`}</span>
      ) : (
        solved && <Check className="size-3.5" />
      )}
    </button>
  );
}
