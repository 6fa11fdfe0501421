'use client';
import { useQuery } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import { useEffect, useState, type ReactNode } from 'react';
import { setUrl, useUrlChoice, useUrlText } from '@/browser/url';
import { refresh } from '@/data/api';
import { discardDraft, keepDraft, useDrafts, type KeptDraft } from '@/data/drafts';
import type { EditorPart } from '@/game-ui/editor-part';
import { pageHref } from '@/reports/pages';
import { useScope } from '@/reports/scope';
import { Button, ButtonLink } from '@/ui/button';
import { PageHeader } from '@/ui/page';
import { EmptyState, ErrorState, Loaded, Loading } from '@/ui/states';
import { DesignerOnly } from '../designer-only';
import { usePart } from '../part';
import { startDraft, STARTS } from './start';
import { Workbench } from './workbench';

function Heading(): ReactNode {
  const { game, description, chosen } = useScope();
  return (
    <PageHeader title="Draft" back={{ href: pageHref(game, 'editor', chosen), label: `${description.title} editor` }} />
  );
}

/** Makes the draft that the address asks for, and then names it there, so that a reload makes no other. */
function Starting({ level, part }: { level: string; part: EditorPart }): ReactNode {
  const { game } = useScope();
  const start = useUrlChoice('start', STARTS) ?? 'edit';
  const { data, error, refetch } = useQuery({
    queryKey: ['start draft', game, level, start],
    queryFn: () => startDraft(game, part, level, start),
    gcTime: 0,
  });
  useEffect(() => {
    if (data) setUrl({ id: data, level: null, start: null });
  }, [data]);
  if (!error) return <Loading label="Opening the level" />;
  return (
    <>
      <Heading />
      <ErrorState error={error} retry={() => void refetch()} />
    </>
  );
}

function Opened({ id, part }: { id: string | undefined; part: EditorPart }): ReactNode {
  const { game, chosen } = useScope();
  const router = useRouter();
  const drafts = useDrafts();
  const kept = drafts?.find((each) => each.key === id && each.game === game);
  const [lastSeen, setLastSeen] = useState<KeptDraft>();
  if (kept && kept !== lastSeen) setLastSeen(kept);
  const [published, setPublished] = useState(false);

  if (!drafts || published) return <Loading />;
  if (kept) {
    const finish = (): void => {
      setPublished(true);
      discardDraft(kept.key);
      router.replace(pageHref(game, 'history', { population: chosen.population }));
      void refresh();
    };
    return <Workbench kept={kept} part={part} onPublished={finish} />;
  }
  return (
    <>
      <Heading />
      <EmptyState
        title={lastSeen ? 'This draft was published or discarded in another tab' : 'This browser has no such draft'}
        action={
          <>
            {lastSeen && <Button onClick={() => keepDraft(lastSeen)}>Keep working on it</Button>}
            <ButtonLink href={pageHref(game, 'editor', chosen)}>See all drafts and levels</ButtonLink>
          </>
        }
      >
        {!lastSeen && 'A draft stays in the browser that made it, until it is published or discarded.'}
      </EmptyState>
    </>
  );
}

export function DraftPage(): ReactNode {
  const [id, level] = [useUrlText('id'), useUrlText('level')];
  const part = usePart(useScope().game);
  return (
    <DesignerOnly heading={<Heading />}>
      <Loaded query={part}>
        {(loaded) =>
          level && !id ? <Starting level={level} part={loaded} /> : <Opened key={id} id={id} part={loaded} />
        }
      </Loaded>
    </DesignerOnly>
  );
}
