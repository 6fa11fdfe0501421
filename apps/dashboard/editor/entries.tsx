import { CopyPlus, ListOrdered, Pencil, Plus } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ComponentProps, ReactNode } from 'react';
import { draftHref } from '@/browser/links';
import { DesignerButton } from '@/reports/designer-button';
import { pageHref } from '@/reports/pages';
import { useScope } from '@/reports/scope';
import { ButtonLink } from '@/ui/button';
import { ignoreSecondClick } from '@/ui/double-click';
import type { Start } from './draft/start';

/** Gives what opens a draft that starts from a level. */
export function useStartDraft(): (level: string, start: Start) => void {
  const { game, chosen } = useScope();
  const router = useRouter();
  return (level, start) => {
    ignoreSecondClick();
    router.push(draftHref(game, { ...chosen, level, start }));
  };
}

type StartButtonProps = ComponentProps<typeof DesignerButton> & { level: string | undefined; start: Start };

export function StartButton({ level, start, ...rest }: StartButtonProps): ReactNode {
  const startDraft = useStartDraft();
  if (!useScope().description.editor || level === undefined) return null;
  return <DesignerButton size="sm" onClick={() => startDraft(level, start)} {...rest} />;
}

/** For a level's page. */
export function EditLevelButtons({ id }: { id: string }): ReactNode {
  return (
    <>
      <StartButton level={id} start="edit" icon={Pencil}>
        Edit
      </StartButton>
      <StartButton level={id} start="copy" icon={CopyPlus}>
        New level from this
      </StartButton>
    </>
  );
}

/** For the list of levels. A new one goes after the `last`. */
export function EditLevelsButtons({ last }: { last: string | undefined }): ReactNode {
  const { game, description, chosen } = useScope();
  if (!description.editor) return null;
  return (
    <>
      <StartButton level={last} start="blank" icon={Plus}>
        New level
      </StartButton>
      <ButtonLink size="sm" icon={ListOrdered} href={pageHref(game, 'editor', chosen)}>
        Edit levels
      </ButtonLink>
    </>
  );
}
