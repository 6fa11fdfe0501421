import Link from 'next/link';
import type { ReactNode } from 'react';
import { levelName } from './format';
import { levelHref } from './pages';
import { useScope } from './scope';

export function LevelLink({ level, title }: { level: string; title: string }): ReactNode {
  const { game, chosen } = useScope();
  return (
    <Link href={levelHref(game, level, chosen)} className="link">
      {levelName({ level, title })}
    </Link>
  );
}
