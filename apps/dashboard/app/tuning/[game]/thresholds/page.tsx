import { gameRoute } from '@/analytics/route';
import { ThresholdsPage } from '@/tuning/thresholds-page';

const route = gameRoute('thresholds', ThresholdsPage);

export const metadata = { title: 'Thresholds' };
export const generateStaticParams = route.generateStaticParams;
export default route.Page;
