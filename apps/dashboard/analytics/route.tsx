import type { ComponentType, ReactNode } from 'react';
import type { GameId } from '#engines/registry';
import { GamePage } from './game-page';
import { pagesOf, TUNED_GAMES, type PageId } from './pages';

interface Params {
  game: GameId;
}

interface GameRoute {
  generateStaticParams: () => Params[];
  Page: (props: { params: Promise<Params> }) => Promise<ReactNode>;
}

/** What Next needs to build a page once for each game that has its tab. */
export function gameRoute(page: PageId, Content: ComponentType): GameRoute {
  return {
    generateStaticParams: () => TUNED_GAMES.filter((game) => pagesOf(game).includes(page)).map((game) => ({ game })),
    Page: async ({ params }) => {
      const { game } = await params;
      return (
        <GamePage key={game} game={game} page={page}>
          <Content />
        </GamePage>
      );
    },
  };
}
