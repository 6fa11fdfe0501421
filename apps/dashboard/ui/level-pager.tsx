import clsx from 'clsx';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from './button';
import { CONTROL, Options } from './field';

interface LevelPagerProps {
  label: string;
  /** The name of each page. */
  pages: readonly string[];
  index: number;
  onChoose: (index: number) => void;
  className?: string;
}

/** Steps or jumps through levels that are too many for one page. */
export function LevelPager({ label, pages, index, onChoose, className }: LevelPagerProps): ReactNode {
  return (
    <div className={clsx('flex items-center gap-2', className)}>
      <IconButton
        variant="secondary"
        icon={ChevronLeft}
        label="Earlier levels"
        disabled={index === 0}
        onClick={() => onChoose(index - 1)}
      />
      <select
        aria-label={label}
        className={clsx(CONTROL, 'h-10 truncate')}
        value={index}
        onChange={({ target }) => onChoose(Number(target.value))}
      >
        <Options options={pages.map((name, value) => ({ value, label: name }))} />
      </select>
      <IconButton
        variant="secondary"
        icon={ChevronRight}
        label="Later levels"
        disabled={index === pages.length - 1}
        onClick={() => onChoose(index + 1)}
      />
    </div>
  );
}
