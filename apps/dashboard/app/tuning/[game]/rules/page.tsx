import { gameRoute } from '@/analytics/route';
import { RulesPage } from '@/tuning/rules-page';

const route = gameRoute('rules', RulesPage);

export const metadata = { title: 'Rules' };
export const generateStaticParams = route.generateStaticParams;
export default route.Page;
