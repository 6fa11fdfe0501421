import type { Metadata } from 'next';
import type { ComponentType, ReactNode } from 'react';
import { GAMES } from '#engines/registry';
import type { Game } from '#game/game';
import { AchievementsPage } from '@/analytics/achievements-page';
import { BonusesPage } from '@/analytics/bonuses-page';
import { DifficultyPage } from '@/analytics/difficulty/difficulty-page';
import { LevelPage } from '@/analytics/level-page';
import { GamePage } from '@/reports/game-page';
import { PAGE_IDS, PAGES, type PageId } from '@/reports/pages';
import { HistoryPage } from '@/tuning/history/history-page';
import { ParsPage } from '@/tuning/pars/pars-page';
import { RulesPage } from '@/tuning/rules-page';
import { ThresholdsPage } from '@/tuning/thresholds-page';

interface Params {
  area: string;
  game: string;
  page: PageId;
}

interface Props {
  params: Promise<Params>;
}

/** `builtFor` leaves out the pages that a game's engine shows it cannot have. The server decides on the rest. */
const CONTENTS: Record<PageId, { title: string; Content: ComponentType; builtFor?: keyof Game }> = {
  difficulty: { title: 'Level difficulty', Content: DifficultyPage, builtFor: 'attempts' },
  level: { title: 'Level', Content: LevelPage, builtFor: 'attempts' },
  pars: { title: 'Pars', Content: ParsPage, builtFor: 'par' },
  bonuses: { title: 'Bonuses', Content: BonusesPage },
  thresholds: { title: 'Thresholds', Content: ThresholdsPage, builtFor: 'thresholds' },
  rules: { title: 'Rules', Content: RulesPage },
  history: { title: 'Rules history', Content: HistoryPage },
  achievements: { title: 'Achievements', Content: AchievementsPage, builtFor: 'achievements' },
};

export function generateStaticParams(): Params[] {
  return PAGE_IDS.flatMap((page) => {
    const { builtFor = 'id' } = CONTENTS[page];
    return GAMES.filter((game) => builtFor in game).map(({ id }) => ({ area: PAGES[page].area, game: id, page }));
  });
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: CONTENTS[(await params).page].title };
}

export default async function Page({ params }: Props): Promise<ReactNode> {
  const { game, page } = await params;
  const { Content } = CONTENTS[page];
  return (
    <GamePage key={game} game={game} page={page}>
      <Content />
    </GamePage>
  );
}
