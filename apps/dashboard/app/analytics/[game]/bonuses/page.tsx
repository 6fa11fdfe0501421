import { BonusesPage } from '@/analytics/bonuses-page';
import { gameRoute } from '@/analytics/route';

const route = gameRoute('bonuses', BonusesPage);

export const metadata = { title: 'Bonuses' };
export const generateStaticParams = route.generateStaticParams;
export default route.Page;
