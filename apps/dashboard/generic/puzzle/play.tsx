import { Flag, RotateCcw, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMoveQueue } from '@/board/sending';
import { useKeys } from '@/browser/keys';
import { lobbyHref } from '@/browser/links';
import { useInSight } from '@/browser/motion';
import type { LiveMatch } from '@/data/live-match';
import { backToDraft, useRestart, useTestedDraft } from '@/data/playtest';
import type { HostedGame } from '@/game-ui/games';
import { PopulationBadge } from '@/matches/match-facts';
import { Button } from '@/ui/button';
import { Kbd } from '@/ui/inline';
import { PageHeader } from '@/ui/page';
import { inOneLine } from '../steps';
import type { Puzzle } from '../types';
import { Board, Scoreboard } from './board';
import { Result } from './result';
import { describeStep } from './words';

export function Play({ live, game }: { live: LiveMatch<Puzzle>; game: HostedGame }): ReactNode {
  const { match, step, moves } = live;
  const { view } = match;
  const { send, refusal } = useMoveQueue(live.send);
  const tested = useTestedDraft(match.id);
  const start = useRestart(match.game, tested);
  const restarting = start.isPending || start.isSuccess;
  const over = view.outcome !== null && !restarting;
  const side = useInSight<HTMLDivElement>(Number(over));

  const restart = (): void => {
    if (!restarting && (view.moves > 0 || view.outcome)) start.mutate({ level: view.level });
  };
  useKeys(({ key }) => {
    const letter = key.toLowerCase();
    if ((letter === 'z' || letter === 'u') && !view.outcome) void send({ type: 'undo' });
    else if (letter === 'r') restart();
    else return false;
    return true;
  });

  const stuck = game.has.moves && moves.length === 0 && !view.outcome;
  const news = stuck
    ? `No move is left. ${view.canUndo ? 'Undo, or restart' : 'Restart'}.`
    : step && inOneLine(describeStep(step));
  return (
    <div className="mx-auto max-w-4xl">
      <PageHeader
        title={view.title}
        back={tested ? backToDraft(tested) : { href: lobbyHref(game.id), label: game.title }}
        actions={match.population !== 'human' && <PopulationBadge population={match.population} />}
      />
      <div className="-mt-2 grid grid-cols-1 items-start gap-x-6 gap-y-4 md:grid-cols-[minmax(0,1fr)_19rem] md:grid-rows-[auto_1fr]">
        <div className="md:col-start-2">
          <Scoreboard view={view} />
        </div>
        <div className="mx-auto w-full max-w-[max(22rem,100dvh-12rem)] md:row-span-2 md:row-start-1">
          <Board match={match} view={view} events={step?.events ?? []} playing={{ moves, send }} />
        </div>
        <div ref={side} className="flex flex-col gap-3">
          {over ? (
            <Result match={match} />
          ) : (
            <>
              <div className="grid grid-cols-2 gap-2">
                <Button
                  icon={Undo2}
                  aria-keyshortcuts="Z"
                  disabled={!view.canUndo}
                  onClick={() => void send({ type: 'undo' })}
                >
                  Undo
                </Button>
                <Button
                  icon={RotateCcw}
                  aria-keyshortcuts="R"
                  busy={restarting}
                  disabled={view.moves === 0}
                  onClick={restart}
                >
                  Restart
                </Button>
              </div>
              <p role="status" className="min-h-10 text-center text-sm wrap-anywhere text-muted">
                {refusal ? <span className="font-medium text-warn">{refusal}</span> : news}
              </p>
              <Button variant="ghost" icon={Flag} onClick={() => void send({ type: 'quit' })}>
                Give up
              </Button>
              <p className="text-center text-xs text-muted pointer-coarse:hidden">
                <Kbd>Z</Kbd> undoes, <Kbd>R</Kbd> restarts.
              </p>
            </>
          )}
        </div>
      </div>
    </div>
  );
}
