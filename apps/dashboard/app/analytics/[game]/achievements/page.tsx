import { AchievementsPage } from '@/analytics/achievements-page';
import { gameRoute } from '@/analytics/route';

const route = gameRoute('achievements', AchievementsPage);

export const metadata = { title: 'Achievements' };
export const generateStaticParams = route.generateStaticParams;
export default route.Page;
