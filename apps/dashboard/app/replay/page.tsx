export { ReplayPage as default } from '@/replay/replay-page';

export const metadata = { title: 'Replay' };
