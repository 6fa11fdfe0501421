import clsx from 'clsx';
import { useSearchParams } from 'next/navigation';
import { useMemo, type ReactNode } from 'react';
import { IDLE_ATTEMPT_MS, MINUTE } from '#game/time';
import { KibitzError } from '#protocol/client/error';
import type { Replay } from '#protocol/matches';
import { setUrl } from '@/browser/url';
import { useSession } from '@/data/session';
import type { GameUi, ReplayOption } from '@/game-ui/contract';
import { Button } from '@/ui/button';
import { Switch } from '@/ui/field';
import { messageOf } from '@/ui/format';
import { Kbd } from '@/ui/inline';
import { Commentary } from './commentary';
import { Controls } from './controls';
import { MistakeButtons, WorstMoveButton } from './mistakes';
import { MoveList } from './move-list';
import { countMoves, describeMoves } from './moves';
import type { Playhead } from './playhead';
import { useAnalysis } from './queries';
import { PlayheadContext, StepGraph } from './step-graph';
import { Summaries } from './summaries';

const ANALYSIS: ReplayOption = { key: 'analysis', label: 'Analysis', initial: true };
const NOT_IDLE_YET = `Moves are graded once the attempt has ended, or has been idle for ${IDLE_ATTEMPT_MS / MINUTE} minutes.`;

interface ReplayStageProps {
  replay: Replay;
  solo: boolean;
  ui: GameUi;
  playhead: Playhead;
}

export function ReplayStage({ replay, solo, ui, playhead }: ReplayStageProps): ReactNode {
  const { seq, seek } = playhead;
  const search = useSearchParams();
  const isOn = ({ key, initial = false }: ReplayOption): boolean =>
    search.has(key) ? search.get(key) === '1' : initial;

  const finished = replay.status === 'finished';
  const { designer, player } = useSession();
  const seated = !solo && replay.players.some(({ id }) => id === player?.id);
  const analysable = ui.analysis !== undefined && (finished || (designer && solo));
  const analysing = analysable && isOn(ANALYSIS);
  const query = useAnalysis(analysing ? replay : undefined);
  // A game that hides something, or does not list its moves, cannot be solved and has no grades.
  const ungraded = query.data?.steps.length === 0;
  const gameChanged = query.data !== undefined && 'gameChanged' in query.data;
  const analysis = ungraded ? null : (query.data ?? null);
  const tooEarly = query.error instanceof KibitzError && query.error.code === 'match-not-finished';

  const has = { finished, analysis: analysing };
  const offered = (ui.replayOptions ?? []).filter(({ needs }) => !needs || has[needs]);
  const options = Object.fromEntries(offered.map((option) => [option.key, isOn(option)]));

  const counts = useMemo(() => countMoves(replay, ui), [replay, ui]);
  const moves = useMemo(() => describeMoves(replay, ui, counts, analysis), [replay, ui, counts, analysis]);
  const scores = useMemo(() => ui.graph?.series(replay) ?? [], [replay, ui]);
  const evaluation = useMemo(() => {
    if (!analysis || !ui.analysis) return null;
    const { graph } = ui.analysis;
    const series = [
      { name: graph.yLabel, color: 'var(--color-muted)', values: analysis.steps.map(({ value }) => value) },
    ];
    return { ...graph, series, graded: analysis.steps };
  }, [analysis, ui]);

  const [step, move] = [replay.steps[seq], moves[seq]];
  if (!step || !move) return null;
  const position = { steps: replay.steps, seq, options, analysis };
  const board = { match: replay, view: step.view, events: step.events, replay: position };
  const graphs = scores.length > 0 || (analysing && !ungraded);
  const { StepDetail, Report } = ui.analysis ?? {};
  const review = analysis && ui.analysis && { replay, analysis, ui: ui.analysis, playhead };

  return (
    <div className="flex flex-col gap-4">
      <div
        className={clsx(
          'grid grid-cols-1 gap-4 lg:grid-cols-2',
          graphs && 'xl:grid-cols-[clamp(26rem,100dvh-24.5rem,33rem)_minmax(0,1fr)_minmax(0,1fr)]',
        )}
      >
        <div className="mx-auto flex w-full max-w-[clamp(26rem,100dvh-24.5rem,36rem)] flex-col gap-3">
          {ui.Scoreboard && (
            // More than a row of seats would push the board and its controls out of sight.
            <div className={clsx(replay.players.length > 2 && 'order-last')}>
              <ui.Scoreboard {...board} />
            </div>
          )}
          <ui.Board {...board} />
          <Controls playhead={playhead} counts={counts} />
          <div className="flex flex-wrap gap-x-3.5 sm:gap-x-5">
            {[...(analysable && !ungraded ? [ANALYSIS] : []), ...offered].map((option) => (
              <Switch
                key={option.key}
                label={option.label}
                checked={isOn(option)}
                onChange={(on) => setUrl({ [option.key]: on === Boolean(option.initial) ? null : Number(on) })}
              />
            ))}
            {ui.replaysBySeat && seated && (
              <Switch
                label="As a spectator"
                checked={search.get('as') === 'spectator'}
                onChange={(on) => setUrl({ as: on ? 'spectator' : null, move: seq })}
              />
            )}
          </div>
        </div>

        <div className="flex min-w-0 flex-col gap-4">
          <Commentary move={move} quiet={playhead.playing}>
            {review && <WorstMoveButton {...review} />}
            {review && <MistakeButtons {...review} />}
            {analysis && StepDetail && <StepDetail replay={position} />}
            {ui.analysis && !analysable && <p className="text-muted">Moves are graded once the match has ended.</p>}
            {gameChanged && (
              <p className="text-muted">The game has changed since this was played, so its moves are not graded.</p>
            )}
            {query.isLoading && (
              <p role="status" aria-busy className="text-muted">
                Analysing every move…
              </p>
            )}
            {query.error && (
              <div className="flex items-center justify-between gap-3 text-muted">
                <p>{tooEarly ? NOT_IDLE_YET : `No analysis: ${messageOf(query.error)}`}</p>
                <Button size="sm" onClick={() => void query.refetch()}>
                  Try again
                </Button>
              </div>
            )}
          </Commentary>
          <MoveList moves={moves} playhead={playhead} />
        </div>

        <div
          className={clsx(
            'grid grid-cols-1 content-start gap-4 md:max-xl:grid-cols-2',
            graphs ? 'lg:max-xl:col-span-2' : 'lg:col-span-2',
          )}
        >
          <PlayheadContext value={playhead}>
            {ui.graph && scores.length > 0 && (
              <StepGraph title={ui.graph.title} yLabel={ui.graph.yLabel} series={scores} counts={counts} />
            )}
            {evaluation && <StepGraph {...evaluation} counts={counts} />}
          </PlayheadContext>
          <p className="col-span-full px-1 text-xs/6 text-muted pointer-coarse:hidden">
            <Kbd>←</Kbd> <Kbd>→</Kbd> step · <Kbd>Space</Kbd> play
            {analysis && (
              <>
                {' · '}
                <Kbd>P</Kbd> <Kbd>N</Kbd> previous, next mistake ·{' '}
                <span className="whitespace-nowrap">
                  <Kbd>W</Kbd> worst move
                </span>
              </>
            )}
          </p>
        </div>
      </div>

      {review && <Summaries {...review} seatColors={ui.seatColors} counts={counts} />}
      {analysis && Report && <Report replay={replay} analysis={analysis} seq={seq} seek={seek} />}
    </div>
  );
}
