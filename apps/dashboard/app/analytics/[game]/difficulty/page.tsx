import { DifficultyPage } from '@/analytics/difficulty-page';
import { gameRoute } from '@/analytics/route';

const route = gameRoute('difficulty', DifficultyPage);

export const metadata = { title: 'Level difficulty' };
export const generateStaticParams = route.generateStaticParams;
export default route.Page;
