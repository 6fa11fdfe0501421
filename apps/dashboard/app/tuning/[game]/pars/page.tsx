import { gameRoute } from '@/analytics/route';
import { ParsPage } from '@/tuning/pars-page';

const route = gameRoute('pars', ParsPage);

export const metadata = { title: 'Pars' };
export const generateStaticParams = route.generateStaticParams;
export default route.Page;
