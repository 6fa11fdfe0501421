import type { Metadata } from 'next';
import type { ComponentType, ReactNode } from 'react';
import { ANY_GAME } from '#protocol/pages';
import { AchievementsPage } from '@/analytics/achievements-page';
import { BonusesPage } from '@/analytics/bonuses-page';
import { DifficultyPage } from '@/analytics/difficulty/difficulty-page';
import { LevelPage } from '@/analytics/level-page';
import { RetentionPage } from '@/analytics/retention/retention-page';
import { DraftPage } from '@/editor/draft/draft-page';
import { EditorPage } from '@/editor/levels/editor-page';
import { IngestPage } from '@/ingest/ingest-page';
import { GamePage } from '@/reports/game-page';
import { PAGE_IDS, PAGES, type PageId } from '@/reports/pages';
import { ExperimentsPage } from '@/tuning/experiments/experiments-page';
import { ResultsPage } from '@/tuning/experiments/results/results-page';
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

const CONTENTS: Record<PageId, { title: string; Content: ComponentType }> = {
  difficulty: { title: 'Level difficulty', Content: DifficultyPage },
  level: { title: 'Level', Content: LevelPage },
  editor: { title: 'Level editor', Content: EditorPage },
  draft: { title: 'Draft', Content: DraftPage },
  pars: { title: 'Pars', Content: ParsPage },
  bonuses: { title: 'Bonuses', Content: BonusesPage },
  thresholds: { title: 'Thresholds', Content: ThresholdsPage },
  retention: { title: 'Retention', Content: RetentionPage },
  rules: { title: 'Rules', Content: RulesPage },
  experiments: { title: 'Experiments', Content: ExperimentsPage },
  experiment: { title: 'Experiment', Content: ResultsPage },
  history: { title: 'Rules history', Content: HistoryPage },
  achievements: { title: 'Achievements', Content: AchievementsPage },
  ingest: { title: 'Ingest', Content: IngestPage },
};

export function generateStaticParams(): Params[] {
  return PAGE_IDS.map((page) => ({ area: PAGES[page].area, game: ANY_GAME, page }));
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: CONTENTS[(await params).page].title };
}

export default async function Page({ params }: Props): Promise<ReactNode> {
  const { page } = await params;
  const { Content } = CONTENTS[page];
  return (
    <GamePage page={page}>
      <Content />
    </GamePage>
  );
}
