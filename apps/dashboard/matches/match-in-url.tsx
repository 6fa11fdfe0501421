import type { ComponentType, ReactNode } from 'react';
import { gameOfMatch } from '#game/match-id';
import { useUrlText } from '@/browser/url';
import type { GameUi } from '@/game-ui/contract';
import { useGame, type HostedGame } from '@/game-ui/games';
import { WithScreens } from '@/game-ui/screens';
import { ButtonLink } from '@/ui/button';
import { PageHeader } from '@/ui/page';
import { EmptyState } from '@/ui/states';
import { AttemptPage } from './reported-attempt';

export interface OpenedMatch {
  id: string;
  game: HostedGame;
  ui: GameUi;
}

/** Loads the screens of the game whose match the address names. Another match starts from a clean slate. */
export function MatchInUrl({ Screen }: { Screen: ComponentType<OpenedMatch> }): ReactNode {
  const id = useUrlText('id') ?? '';
  const named = useGame(gameOfMatch(id));
  if (named?.reported) return <AttemptPage id={id} game={named} />;
  const missing = (
    <>
      <PageHeader title="Match not found" />
      <EmptyState title="This link names no match" action={<ButtonLink href="/matches/">Browse matches</ButtonLink>}>
        It may have been cut short when it was copied.
      </EmptyState>
    </>
  );
  return (
    <WithScreens id={named?.id ?? ''} missing={missing}>
      {(game, ui) => <Screen key={id} id={id} game={game} ui={ui} />}
    </WithScreens>
  );
}
