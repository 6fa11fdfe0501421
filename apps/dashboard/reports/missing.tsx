import Link from 'next/link';
import type { ReactNode } from 'react';
import type { MissingField } from '#protocol/figures';
import { useGameInPath } from '@/game-ui/games';
import { Code } from '@/ui/inline';
import { Notice } from '@/ui/states';
import { pageHref } from './pages';

interface MissingProps {
  field: MissingField;
  /** On a page that is not one game's. */
  game?: string;
  /** What cannot be had without it, as the subject of "needs". */
  children: ReactNode;
}

/** Says which field a reported game lacks, and how to supply it. */
export function Missing({ field, game, children }: MissingProps): ReactNode {
  const inPath = useGameInPath();
  return (
    <Notice tone="warn">
      {children} needs the field <Code>{field}</Code>, which was not reported. To supply it,{' '}
      <Link href={pageHref(game ?? inPath, 'ingest')} className="link">
        withdraw the file and ingest it again
      </Link>{' '}
      with that column.
    </Notice>
  );
}
