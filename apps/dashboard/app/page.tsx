import type { ReactNode } from 'react';
import { PageHeader } from '@/ui/page';

export default function Page(): ReactNode {
  return <PageHeader title="Kibitz">Play, replay every move, and tune the games from what was played.</PageHeader>;
}
