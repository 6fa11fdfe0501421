import { Flag, Lightbulb, RotateCcw, TriangleAlert, Undo2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { estimate } from '#engines/collapse/estimate';
import { legalPushes } from '#engines/collapse/push';
import { useKeys } from '@/browser/keys';
import { lobbyHref } from '@/browser/links';
import { useInSight } from '@/browser/motion';
import type { LiveMatch } from '@/data/live-match';
import { backToDraft, useRestart, useTestedDraft } from '@/data/playtest';
import { Button } from '@/ui/button';
import { useSpending } from '@/ui/double-click';
import { Badge } from '@/ui/inline';
import { PageHeader } from '@/ui/page';
import { Notice } from '@/ui/states';
import { Board } from './board';
import { Hand } from './hand';
import { HowToPlay } from './how-to-play';
import { useInputQueue } from './input-queue';
import { Result } from './result';
import { Scoreboard } from './score';
import { describeEvent } from './words';

export function Play({ live }: { live: LiveMatch<'collapse'> }): ReactNode {
  const { match, step } = live;
  const { view } = match;
  const { enqueue, busy } = useInputQueue(live);
  const spending = useSpending();
  const tested = useTestedDraft(match.id);
  const start = useRestart('collapse', tested);
  const [playedHere] = useState(view.outcome === null);
  const restarting = start.isPending || start.isSuccess;
  const over = view.outcome !== null && !busy && !restarting;

  const restart = (): void => {
    if (!restarting && (view.moves > 0 || view.outcome)) start.mutate({ level: view.level });
  };
  useKeys(({ key, repeat }) => {
    const letter = key.toLowerCase();
    if (letter === 'z' || letter === 'u') enqueue({ type: 'undo' });
    else if (letter === 'h' && !repeat) enqueue({ type: 'hint' });
    else if (letter === 'r') restart();
    else return false;
    return true;
  });

  const stuck = !view.outcome && (estimate(view) === Infinity || legalPushes(view).length === 0);
  const notices = useInSight<HTMLDivElement>(view.hints.length + Number(stuck && !busy));

  return (
    <div className="relative mx-auto max-w-4xl">
      <PageHeader
        title={view.title}
        back={
          tested
            ? backToDraft(tested)
            : { href: lobbyHref('collapse', { world: view.world }), label: `World ${view.world} levels` }
        }
      />
      {match.population === 'playtest' && (
        <div className="absolute top-0 right-0">
          <Badge tone="info">Playtest</Badge>
        </div>
      )}
      <div className="-mt-2 grid grid-cols-1 items-start gap-6 md:grid-cols-[minmax(0,1fr)_18rem]">
        <div className="flex flex-col gap-4">
          <Scoreboard view={view} />
          <Board
            match={match}
            view={view}
            events={step?.events ?? []}
            cover={
              !view.outcome && (
                <Hand
                  live={live}
                  busy={busy}
                  onPush={(blockId, direction) => enqueue({ type: 'push', blockId, direction })}
                />
              )
            }
          />
          <p role="status" className="sr-only">
            {step?.events.map(describeEvent).join('. ')}
          </p>
          {over ? (
            <Result matchId={match.id} view={view} fresh={playedHere} />
          ) : (
            <div className="grid grid-cols-3 gap-2 narrow:*:px-2">
              <Button
                icon={Undo2}
                aria-keyshortcuts="Z"
                disabled={view.moves === 0}
                onClick={() => enqueue({ type: 'undo' })}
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
              <Button
                icon={Lightbulb}
                aria-keyshortcuts="H"
                disabled={view.hintsLeft === 0}
                {...spending(() => enqueue({ type: 'hint' }))}
              >
                Hint
              </Button>
            </div>
          )}
        </div>

        <div className="flex flex-col">
          <div ref={notices} aria-live="polite" className="*:mb-3">
            {stuck && !busy && (
              <Notice tone="warn" icon={TriangleAlert}>
                These blocks can no longer all be cleared. Undo, or restart.
              </Notice>
            )}
            {view.hints.map((hint, index) => (
              <Notice key={index} tone="info" icon={Lightbulb} className="animate-rise">
                {hint}
              </Notice>
            ))}
          </div>
          <HowToPlay merging={view.merging} />
          {!view.outcome && (
            <Button variant="ghost" icon={Flag} className="mt-3" onClick={() => enqueue({ type: 'quit' })}>
              Give up
            </Button>
          )}
        </div>
      </div>
    </div>
  );
}
