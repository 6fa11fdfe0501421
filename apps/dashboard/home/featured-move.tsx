import { ArrowRight } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { listMatches } from '#protocol/match-list';
import { replayHref } from '@/browser/links';
import { useApi } from '@/data/api';
import type { GameCard } from '@/game-ui/contract';
import { useGameUi } from '@/game-ui/screens';
import { FAULTS, GRADE_LOOKS, GradeSign, stepsGraded } from '@/replay/grades';
import { countMoves } from '@/replay/moves';
import { useAnalysis, useReplay } from '@/replay/queries';

/** The most telling last. */
const TELLING = ['best', ...FAULTS] as const;

/** A telling move from the game's latest finished match, with what the analysis says of it. */
export function FeaturedMove({ card }: { card: GameCard }): ReactNode {
  const latest = useApi(listMatches, { query: { game: card.id, status: 'finished', limit: 1 } }, { staleTime: 60_000 });
  const replayQuery = useReplay(latest.data?.items[0]?.id);
  const uiQuery = useGameUi(card.id);
  const analysisQuery = useAnalysis(uiQuery.data?.analysis && replayQuery.data);
  if ([latest, replayQuery, analysisQuery, uiQuery].some(({ isLoading }) => isLoading)) return <div aria-busy />;

  const [replay, analysis, ui] = [replayQuery.data, analysisQuery.data, uiQuery.data];
  const seq = TELLING.flatMap((grade) => stepsGraded(analysis?.steps ?? [], [grade])).at(-1) ?? -1;
  const [step, analysed] = [replay?.steps[seq], analysis?.steps[seq]];
  if (!replay || !ui || !step || !analysed?.grade) {
    return (
      <div className="aspect-video self-center overflow-hidden rounded-card shadow-float">
        <card.Artwork />
      </div>
    );
  }

  return (
    <Link href={replayHref(replay.id, seq)} className="group relative block animate-rise rounded-card text-ink">
      <div
        inert
        className="ml-auto w-80 rotate-2 rounded-card bg-surface p-2 shadow-float transition group-hover:rotate-0"
      >
        <ui.Board
          match={replay}
          view={step.view}
          events={step.events}
          replay={{ steps: replay.steps, seq, options: {}, analysis: analysis ?? null }}
        />
      </div>
      <div className="absolute -bottom-2 left-0 flex w-72 gap-3 rounded-card rounded-bl-xs bg-surface p-3.5 text-sm shadow-float">
        <GradeSign grade={analysed.grade} />
        <div className="min-w-0">
          <p className="font-semibold">
            Move {countMoves(replay, ui)[seq]?.number} · {GRADE_LOOKS[analysed.grade].label}
          </p>
          <p className="line-clamp-4 text-muted">{analysed.note}</p>
          <p className="mt-1 flex items-center gap-1 font-medium group-hover:underline">
            Open this {replay.population === 'simulated' ? 'simulated match' : 'replay'}
            <ArrowRight className="size-4" />
          </p>
        </div>
      </div>
    </Link>
  );
}
