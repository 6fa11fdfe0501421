import clsx from 'clsx';
import { ChevronLeft, ChevronRight, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Examination } from '#protocol/editor';
import type { EditorPart, TriedMove } from '@/game-ui/editor-part';
import { Button, IconButton } from '@/ui/button';
import { Card, Stat } from '@/ui/card';
import { plural } from '@/ui/format';
import { Notice, Refused } from '@/ui/states';
import type { Answers } from './examination';
import { inPlainWords } from './verdict';

/** Which move of an examination is on the board. */
export interface Shown {
  readonly list: 'line' | 'losing';
  readonly index: number;
}

export function triedMove({ view, line, firstMoves }: Examination, { list, index }: Shown): TriedMove | undefined {
  const loses = list === 'losing';
  const shown = (loses ? firstMoves?.losing : line)?.[index];
  return (
    shown && { move: shown.move, before: (loses ? null : line?.[index - 1]?.view) ?? view, after: shown.view, loses }
  );
}

interface MovesProps {
  examination: Examination;
  part: EditorPart;
  shown: Shown | undefined;
  onShow: (shown: Shown | undefined) => void;
}

function wordsFor({ examination, part }: MovesProps, shown: Shown): string | undefined {
  const tried = triedMove(examination, shown);
  return tried && part.describeMove?.(tried);
}

function Line(props: MovesProps): ReactNode {
  const { examination, shown, onShow } = props;
  const length = examination.line?.length ?? 0;
  const made = shown?.list === 'line' ? shown.index + 1 : 0;
  const go = (to: number): void => onShow(to > 0 ? { list: 'line', index: Math.min(to, length) - 1 } : undefined);
  return (
    <div>
      <h3 className="text-sm font-semibold">A shortest solution</h3>
      <div className="mt-1 flex items-center gap-2">
        <IconButton variant="secondary" icon={ChevronLeft} label="Previous move" onClick={() => go(made - 1)} />
        <input
          type="range"
          aria-label="Move of the solution"
          className="h-6 min-w-0 flex-1"
          max={length}
          value={made}
          onChange={({ target }) => go(Number(target.value))}
        />
        <IconButton variant="secondary" icon={ChevronRight} label="Next move" onClick={() => go(made + 1)} />
      </div>
      <p aria-live="polite" className="mt-1 text-sm text-muted">
        {shown && made > 0 ? `Move ${made} of ${length}: ${wordsFor(props, shown)}` : 'Step through it on the board.'}
      </p>
    </div>
  );
}

function Losing(props: MovesProps): ReactNode {
  const { examination, shown, onShow } = props;
  if (!examination.firstMoves) return null;
  const { count, losing, unknown } = examination.firstMoves;
  return (
    <div>
      <h3 className="text-sm font-semibold">First moves that lose at once</h3>
      <p className="text-sm text-muted">
        {losing.length || 'None'} of {plural(count, 'first move')}.
        {unknown > 0 && ` The search’s budget left ${unknown} unjudged.`}
      </p>
      <ul className="flex max-h-40 flex-wrap gap-1.5 overflow-y-auto not-empty:mt-2">
        {losing.map((_, index) => {
          const pressed = shown?.list === 'losing' && shown.index === index;
          return (
            <li key={index}>
              <button
                type="button"
                aria-pressed={pressed}
                className="min-h-8 rounded-control border border-line-strong px-2 text-left text-sm -outline-offset-2 hover:bg-sunken aria-pressed:border-bad aria-pressed:bg-bad-soft aria-pressed:font-medium"
                onClick={() => onShow(pressed ? undefined : { list: 'losing', index })}
              >
                {wordsFor(props, { list: 'losing', index })}
              </button>
            </li>
          );
        })}
      </ul>
    </div>
  );
}

export function AnswersCard({ answers, ...rest }: Omit<MovesProps, 'examination'> & { answers: Answers }): ReactNode {
  const { current, latest, error, retry } = answers;
  const { verdict, fault, notes = [], optimum, suggestedPar } = latest ?? {};
  return (
    <Card title="Answers" actions={!current && !error && <span className="text-sm text-muted">Checking…</span>}>
      <Refused error={error}>
        <Button size="sm" onClick={retry}>
          Try again
        </Button>
      </Refused>
      {/* The answers to the edit before hold their place, faded, so that the page does not jump. */}
      <div
        inert={!current}
        className={clsx('flex flex-col gap-4', !current && 'opacity-30', error && 'not-empty:mt-3')}
      >
        {fault && (
          <Notice
            tone={verdict === 'invalid' ? 'neutral' : 'warn'}
            icon={verdict === 'invalid' ? undefined : TriangleAlert}
          >
            {inPlainWords(fault)}
          </Notice>
        )}
        {notes.map((note) => (
          <Notice key={note}>{note}</Notice>
        ))}
        {latest?.line ? (
          <>
            <div className="grid grid-cols-2 gap-4">
              <Stat label="Optimum" value={plural(optimum ?? 0, 'move')} />
              <Stat label="Suggested par" value={suggestedPar} />
            </div>
            <Line examination={latest} {...rest} />
            <Losing examination={latest} {...rest} />
          </>
        ) : (
          fault === null &&
          verdict === 'solvable' && <p className="text-sm text-muted">It can be played and published.</p>
        )}
      </div>
    </Card>
  );
}
