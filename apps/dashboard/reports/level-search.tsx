import clsx from 'clsx';
import { useState, type ReactNode } from 'react';
import { CONTROL } from '@/ui/field';
import { levelName } from './level-link';

interface LevelSearch<Level> {
  /** Null while the box is empty. */
  found: Level[] | null;
  input: ReactNode;
}

/** Finds levels by a part of their name, with the box that takes it. */
export function useLevelSearch<Level extends { level: string; title: string }>(
  levels: readonly Level[],
): LevelSearch<Level> {
  const [text, setText] = useState('');
  const wanted = text.trim().toLowerCase();
  const input = (
    <input
      type="search"
      aria-label="Find a level"
      placeholder="Find a level"
      className={clsx(CONTROL, 'h-8 sm:w-44')}
      value={text}
      onChange={({ target }) => setText(target.value)}
    />
  );
  return { found: wanted ? levels.filter((level) => levelName(level).toLowerCase().includes(wanted)) : null, input };
}
