import { Fragment, type ReactNode } from 'react';
import { locateMatch } from '#game/match-id';
import { useUrlText } from '@/data/url';
import type { GameUi } from '@/games/contract';
import { findCard, useGameUi } from '@/games/games';
import { ButtonLink } from '@/ui/button';
import { PageHeader } from '@/ui/page';
import { EmptyState, Loaded } from '@/ui/states';

/** Loads the screens of the game whose match the address names. Another match starts from a clean slate. */
export function MatchInUrl({ children }: { children: (id: string, ui: GameUi) => ReactNode }): ReactNode {
  const id = useUrlText('id') ?? '';
  const card = findCard(locateMatch(id)?.game);
  const ui = useGameUi(card?.id);
  if (card) return <Loaded query={ui}>{(loaded) => <Fragment key={id}>{children(id, loaded)}</Fragment>}</Loaded>;
  return (
    <>
      <PageHeader title="Match not found" />
      <EmptyState title="This link names no match" action={<ButtonLink href="/matches/">Browse matches</ButtonLink>}>
        It may have been cut short when it was copied.
      </EmptyState>
    </>
  );
}
