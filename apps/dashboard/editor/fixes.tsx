import { useQuery } from '@tanstack/react-query';
import { Wand2 } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useMemo, useState, type ReactNode } from 'react';
import { suggestFixes, type SuggestedFix } from '#protocol/editor';
import { Thumbnail } from '@/board/thumbnail';
import { draftHref } from '@/browser/links';
import { client } from '@/data/client';
import { useSession } from '@/data/session';
import type { EditorPart } from '@/game-ui/editor-part';
import { DesignerButton } from '@/reports/designer-button';
import { useScope } from '@/reports/scope';
import { Card } from '@/ui/card';
import { ignoreSecondClick } from '@/ui/double-click';
import { plural } from '@/ui/format';
import { EmptyState, Loaded } from '@/ui/states';
import { describePlace, placeDraft, useGamePredictions } from './answers/placing';
import { addDraft } from './draft/start';
import { MarkedCells } from './painting/cells';
import { drawingOf } from './painting/grids';
import { usePart } from './part';

function Picture({ fix, part: { Canvas, painting } }: { fix: SuggestedFix; part: EditorPart }): ReactNode {
  const grid = useMemo(() => drawingOf(painting, fix.draft)?.grid, [painting, fix]);
  return (
    <Thumbnail>
      <Canvas view={fix.view} cover={painting && grid && <MarkedCells {...{ painting, grid }} marked={fix.cells} />} />
    </Thumbnail>
  );
}

function Fixes({ id }: { id: string }): ReactNode {
  const { game, chosen } = useScope();
  const router = useRouter();
  const part = usePart(game).data;
  const predictions = useGamePredictions().data;
  const fixes = useQuery({
    queryKey: ['fixes', game, id],
    queryFn: ({ signal }) => client.call(suggestFixes, { params: { game, id }, signal }),
    staleTime: Infinity,
  });
  const placed = (score: number | null): string | null => {
    const place = predictions && score !== null && placeDraft(predictions, id, score);
    return place ? describePlace(place) : null;
  };
  const open = ({ label, draft }: SuggestedFix, baseVersion: number): void => {
    ignoreSecondClick();
    const key = addDraft(game, `fix ${id} ${label}`, { draft, baseVersion });
    router.push(draftHref(game, { ...chosen, id: key }));
  };
  return (
    <Loaded query={fixes} label="Trying every one-step edit, which takes a few seconds">
      {({ items, tried, solvable, score, baseVersion }) => {
        const tally = `Of ${plural(tried, 'edit')} tried, ${solvable} proved solvable.`;
        if (items.length === 0) {
          return (
            <EmptyState icon={Wand2} title="No single edit makes it easier">
              {tally} Redraw the level, or move it later.
            </EmptyState>
          );
        }
        return (
          <>
            <ol
              aria-label="Suggested fixes"
              className="grid grid-cols-[repeat(auto-fill,minmax(min(8.5rem,100%),1fr))] gap-3 lg:grid-cols-5"
            >
              {items.map((fix, index) => (
                <li key={fix.label} className="relative rounded-control border p-2 text-sm hover:bg-sunken">
                  {part && <Picture fix={fix} part={part} />}
                  <button
                    type="button"
                    className="text-left font-semibold after:absolute after:inset-0"
                    onClick={() => open(fix, baseVersion)}
                  >
                    {index + 1}. {fix.label}
                  </button>
                  <p className="mt-1 text-xs text-muted">
                    {placed(fix.score) && `Predicted: ${placed(fix.score)}. `}Optimum {fix.optimum}.
                  </p>
                </li>
              ))}
            </ol>
            <p className="mt-3 text-sm text-muted">
              {tally} {placed(score) && `The level as published is predicted at ${placed(score)}.`}
            </p>
          </>
        );
      }}
    </Loaded>
  );
}

/** Nothing for a game whose levels are not painted. With `atOnce`, the designer need not ask. */
export function SuggestedFixes({ id, atOnce = false }: { id: string; atOnce?: boolean }): ReactNode {
  const { editor } = useScope().description;
  const { designer } = useSession();
  const [asked, setAsked] = useState(false);
  if (!editor?.paints) return null;
  return (
    <Card
      title="Suggested fixes"
      description="One-step edits of the published level that stay solvable, the easiest first. Each opens as a draft."
    >
      {designer && (asked || atOnce) ? (
        <Fixes id={id} />
      ) : (
        <DesignerButton icon={Wand2} onClick={() => setAsked(true)}>
          Suggest a fix
        </DesignerButton>
      )}
    </Card>
  );
}
