import clsx from 'clsx';
import { ArrowLeft } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useRef, useState, type ReactNode } from 'react';
import type { Command } from '#engines/wordplay/commands';
import type { Cell } from '#engines/wordplay/levels/level';
import { useKeys } from '@/browser/keys';
import { lobbyHref } from '@/browser/links';
import { useAction } from '@/data/api';
import type { LiveMatch } from '@/data/live-match';
import { useCareer } from '@/data/play';
import { backToDraft, useTestedDraft } from '@/data/playtest';
import { Button } from '@/ui/button';
import { Board } from '../board';
import { GuideButton } from '../guide';
import { SceneButton, Slots, subtitleOf, titleOf, Wallet } from '../pieces';
import { lookOf, Scene } from '../scene';
import { VerdictPill, type Verdict } from '../verdict';
import styles from '../wordplay.module.css';
import { BonusWords } from './bonus-words';
import { HintButtons } from './hint-buttons';
import { LeaveDialog } from './leave-dialog';
import { useMoves, type Moves } from './moves';
import { ResultDialog } from './result-dialog';
import { useRewards } from './rewards';
import { useSpelling } from './spelling';
import { Wheel } from './wheel';

const MOST_WORDS_NAMED = 3;

export function Play({ live }: { live: LiveMatch<'wordplay'> }): ReactNode {
  const { match, step } = live;
  const { view } = match;
  const router = useRouter();
  const career = useCareer('wordplay').data;
  const rewards = useRewards(live, career?.coins);
  const moves = useMoves(live);
  const spelling = useSpelling(view.letters, moves.tryWord);
  const wheel = useRef<HTMLDivElement>(null);
  const [aiming, setAiming] = useState(false);
  const [leaving, setLeaving] = useState(false);
  const [resultSeen, setResultSeen] = useState(false);

  const tested = useTestedDraft(match.id);
  const back = tested ? backToDraft(tested) : { href: lobbyHref('wordplay'), label: 'Back' };
  const goHome = (): void => router.push(back.href);
  const forfeit = useAction(() => live.send({ type: 'forfeit' }).then(goHome));
  const buy = (command: Command): void => {
    setAiming(false);
    // Space and Enter now shuffle and send, where they would press the button again.
    wheel.current?.focus({ preventScroll: true });
    moves.buy(command);
  };
  const aimAt = (cell: Cell): void => buy({ type: 'target', ...cell });
  useKeys(({ key }) => {
    if (key === 'Escape') setAiming(false);
    return false;
  });

  const over = view.outcome !== null;
  const events = step?.events ?? [];
  const markedWord = moves.verdict?.kind === 'repeat' && !spelling.word ? moves.verdict.word : null;
  const untouched = match.seq === 0 && !moves.verdict && career?.levelsSolved === 0;
  const standing =
    (moves.unsent.length > 0 && waitingText(moves.unsent)) ||
    (aiming && 'Pick a cell to reveal') ||
    (untouched && 'Drag through the letters, or type a word') ||
    null;

  return (
    <Scene look={lookOf(view)} className={clsx(styles.stage, 'flex flex-col gap-2')}>
      <div className="flex items-center gap-1.5 sm:gap-3">
        <SceneButton
          icon={ArrowLeft}
          label={back.label}
          onClick={view.mode === 'bonus' && !over ? () => setLeaving(true) : goHome}
        />
        <div className="min-w-0 flex-1">
          <h1 className="leading-none font-bold sm:text-xl/tight">{titleOf(view)}</h1>
          <p className="mt-0.5 truncate text-xs text-white/85 sm:text-sm">
            {tested ? 'Playtest of a draft' : subtitleOf(view)}
          </p>
        </div>
        {view.mode === 'bonus' && <Slots stars={rewards.stars} filled={rewards.slots} />}
        <div className="flex justify-end sm:flex-1">
          <Wallet coins={rewards.coins} />
        </div>
      </div>

      <div className="flex min-h-0 flex-1 items-center gap-1 portrait:flex-col landscape:gap-[3%]">
        <div className="min-h-0 min-w-0 flex-1 self-stretch p-1 md:p-4">
          <Board
            match={match}
            view={view}
            events={events}
            play={{ markedWord, onPick: aiming && !over ? aimAt : undefined }}
          />
        </div>
        <div className="flex shrink-0 flex-col gap-2 pb-1 narrow:pb-2.5 [--wheel:min(100vw-10rem,34dvh)] landscape:[--wheel:min(26vw,100dvh-8.5rem-var(--header),21rem)]">
          <WordLine word={spelling.word} standing={standing} verdict={moves.verdict} />
          <div className="flex h-(--wheel) items-center justify-center gap-3 md:gap-5">
            {over ? (
              <div className="w-[calc(var(--wheel)+7.5rem)] text-center md:w-[calc(var(--wheel)+8.5rem)]">
                {resultSeen && (
                  <Button variant="gold" size="lg" onClick={() => setResultSeen(false)}>
                    Show the result
                  </Button>
                )}
              </div>
            ) : (
              <>
                <div className="flex flex-col items-center gap-5">
                  <BonusWords view={view} career={career} />
                  <GuideButton pinned={view.rules} />
                </div>
                <div className="w-(--wheel)">
                  <Wheel
                    ref={wheel}
                    letters={view.letters}
                    spelling={spelling}
                    onStrayLetter={(letter) => moves.say({ kind: 'remark', note: `No ${letter} is left on the wheel` })}
                  />
                </div>
                <HintButtons
                  rules={view.rules}
                  career={career}
                  aiming={aiming}
                  onUse={(hint) => (hint === 'target' ? setAiming(!aiming) : buy({ type: hint }))}
                  onTooDear={(note) => moves.say({ kind: 'miss', note })}
                />
              </>
            )}
          </div>
        </div>
      </div>

      <LeaveDialog
        view={view}
        open={leaving && !over}
        busy={forfeit.isPending}
        onStay={() => setLeaving(false)}
        onLeave={() => forfeit.mutate()}
      />
      <ResultDialog
        {...{ view, career, events }}
        matchId={match.id}
        open={over && rewards.settled && !resultSeen && !forfeit.isPending && !forfeit.isSuccess}
        onClose={() => setResultSeen(true)}
      />
    </Scene>
  );
}

function waitingText(words: readonly string[]): string {
  const earlier = words.length - MOST_WORDS_NAMED;
  return `Waiting to send ${words.slice(-MOST_WORDS_NAMED).join(', ')}${earlier > 0 ? ` and ${earlier} more` : ''}`;
}

interface WordLineProps {
  word: string;
  /** A remark that stays for as long as it holds. */
  standing: string | null;
  verdict: Moves['verdict'];
}

/** Above the wheel: the word being spelled, or else what came of the last one. */
function WordLine({ word, standing, verdict }: WordLineProps): ReactNode {
  const shaken: Verdict['kind'][] = ['miss', 'repeat'];
  return (
    <div data-word className="relative h-11 *:absolute *:inset-0 *:flex *:items-center *:justify-center">
      {/* Kept in place under the word, so that an old verdict neither plays nor is announced again. */}
      <div role="status" className={clsx((word || standing) && 'opacity-0')}>
        {verdict && (
          <div key={verdict.id} className={styles.fade}>
            <VerdictPill {...verdict} className={shaken.includes(verdict.kind) ? 'animate-shake' : styles.pop} />
          </div>
        )}
      </div>
      <div>
        {word ? (
          <p className="rounded-2xl bg-(--tile) px-4 py-1 text-2xl font-extrabold tracking-widest shadow-float ring-2 ring-white/80">
            {word}
          </p>
        ) : (
          standing && <VerdictPill kind="remark" note={standing} />
        )}
      </div>
    </div>
  );
}
