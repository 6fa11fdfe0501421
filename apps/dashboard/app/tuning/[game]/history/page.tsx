import { gameRoute } from '@/analytics/route';
import { HistoryPage } from '@/tuning/history-page';

const route = gameRoute('history', HistoryPage);

export const metadata = { title: 'Rules history' };
export const generateStaticParams = route.generateStaticParams;
export default route.Page;
