import { CalendarDays, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CareerView } from '#engines/wordplay/career-view';
import type { LevelOutline } from '#engines/wordplay/levels/support';
import { HINTS } from '#engines/wordplay/rules';
import { useStartMatch } from '@/data/play';
import { BonusButton } from '../bonus-button';
import { GuideButton } from '../guide';
import { useOpenLevel } from '../levels';
import { HINT_LOOKS, Wallet } from '../pieces';
import { lookOfGroup, Scene } from '../scene';

export function Hero({ career, levels }: { career: CareerView; levels: readonly LevelOutline[] }): ReactNode {
  const start = useStartMatch('wordplay');
  const { open, opening } = useOpenLevel();
  const { nextLevel, daily } = career;
  const level = levels.find(({ number }) => number === nextLevel) ?? levels.at(-1);
  const begun = career.openBoards.some((board) => board.mode === 'regular' && board.level === nextLevel);
  return (
    <Scene
      look={lookOfGroup(level?.group ?? 'Daybreak')}
      className="relative flex flex-col rounded-card p-4 shadow-card"
    >
      <div className="flex flex-wrap items-center justify-end gap-x-1.5 gap-y-2 sm:gap-2">
        <GuideButton />
        <ul
          aria-label="Hint tokens"
          className="ml-auto flex h-9 items-center gap-3 rounded-full bg-black/35 px-3 narrow:gap-1.5 narrow:px-2"
        >
          {HINTS.map((hint) => {
            const { name, Icon } = HINT_LOOKS[hint];
            return (
              <li
                key={hint}
                title={`${name} tokens`}
                className="flex items-center gap-1 text-sm font-bold tabular-nums"
              >
                <Icon className="size-4" />
                <span className="sr-only">{name}: </span>
                {career.tokens[hint]}
              </li>
            );
          })}
        </ul>
        <Wallet coins={career.coins} />
      </div>

      <div className="m-auto flex w-full max-w-80 flex-col items-center pt-7 pb-2 lg:max-w-md">
        <h1 aria-label="WordPlay" className="flex gap-1">
          {Array.from('WordPlay', (letter, index) => (
            <span
              key={index}
              className="grid size-8.5 narrow:size-7 narrow:text-xl place-items-center rounded-lg bg-white text-2xl font-extrabold text-(--tile) uppercase shadow-float odd:-rotate-3 even:rotate-2 nth-[n+5]:bg-(--tile) nth-[n+5]:text-white nth-[n+5]:ring-2 nth-[n+5]:ring-white/85 nth-[n+5]:ring-inset lg:size-13 lg:text-4xl"
            >
              {letter}
            </span>
          ))}
        </h1>
        <p className="mt-5 h-6 max-w-full truncate font-medium">{level && `${level.group} · ${level.pack}`}</p>
        {/* The rows are fixed, so that the bonus button comes and goes without moving anything. */}
        <div className="mt-4 grid w-full max-w-72 grid-rows-[4rem_3rem_3rem] gap-3">
          {nextLevel === null ? (
            <p className="self-center text-center font-semibold">
              {levels.length > 0 && 'You have solved every level. Pick any to play again.'}
            </p>
          ) : (
            <button
              type="button"
              disabled={opening}
              onClick={() => open(nextLevel)}
              className="flex items-center justify-center gap-2.5 rounded-full bg-white text-xl font-extrabold text-(--tile) shadow-float transition hover:scale-103 active:scale-98"
            >
              <Play className="size-6 fill-current" />
              {begun ? 'Continue' : 'Play'} level {nextLevel}
            </button>
          )}
          {daily.status !== 'finished' && (nextLevel !== null || levels.length > 0) && (
            <button
              type="button"
              disabled={start.isPending}
              onClick={() => start.mutate({ mode: 'daily' })}
              className="flex items-center justify-center gap-2 rounded-full bg-black/45 font-bold ring-1 ring-white/45 transition hover:bg-black/60"
            >
              <CalendarDays className="size-5" />
              {daily.status === 'started' ? 'Continue Daily Puzzle' : 'Daily Puzzle'}
            </button>
          )}
          <BonusButton career={career} />
        </div>
      </div>
    </Scene>
  );
}
