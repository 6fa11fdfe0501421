import Link from 'next/link';
import type { ReactNode } from 'react';
import { levelHref } from './pages';
import { useScope } from './scope';

/** A level's title, with its id when the title does not already tell it. */
export function levelName({ level, title }: { level: string; title: string }): string {
  if (title === level) return /^\d+$/.test(level) ? `Level ${level}` : level;
  return title.split(' ').includes(level) ? title : `${level} ${title}`.trim();
}

export function LevelLink({ level, title }: { level: string; title: string }): ReactNode {
  const { game, chosen } = useScope();
  return (
    <Link href={levelHref(game, level, chosen)} className="link wrap-anywhere">
      {levelName({ level, title })}
    </Link>
  );
}
