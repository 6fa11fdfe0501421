import { LevelPage } from '@/analytics/level-page';
import { gameRoute } from '@/analytics/route';

const route = gameRoute('difficulty', LevelPage);

export const metadata = { title: 'Level' };
export const generateStaticParams = route.generateStaticParams;
export default route.Page;
